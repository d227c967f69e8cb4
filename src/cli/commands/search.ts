import { Option } from 'commander';
import { UserError } from '../../memory/errors.ts';
import { lastActive } from '../../memory/records.ts';
import { parseSince } from '../../recall/dates.ts';
import { titleOf, warningsOf } from '../../recall/describe.ts';
import { pathInProject, SEARCH_TYPES } from '../../recall/filters.ts';
import { type Hit, search } from '../../recall/search.ts';
import { deletedFilesOf, workingTreeOf } from '../../recall/staleness.ts';
import type { CommandDefinition } from '../definition.ts';
import { withMemory } from '../memory.ts';
import { limitOption, type ScopeOptions, scopeOptions, sinceOption } from '../options.ts';
import { projectInScope } from '../scope.ts';
import { inertLine, inertText } from '../terminal/inert.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { shortAge } from '../terminal/time.ts';
import { fit, widthOf, wrap } from '../terminal/width.ts';
import { label } from '../views/label.ts';
import { nothingIn, projectNames } from '../views/listing.ts';

interface Options extends ScopeOptions {
  type?: string;
  file?: string;
  branch?: string;
  since?: string;
  limit: number;
}

export const command: CommandDefinition<Options> = {
  summary: 'Find memories, best first',
  details:
    'Ask in plain words, or give an identifier, a path or an error message. Nothing is syntax but double quotes, ' +
    'which make a phrase. Small typos are forgiven. With a filter and no query, it lists the newest that pass.',
  arguments: { '[query...]': 'what to look for; put `--` before it if it starts with a dash' },
  options: [
    new Option('-t, --type <type>', 'only this type').choices(SEARCH_TYPES),
    new Option('-f, --file <path>', 'only what concerns this file or folder'),
    new Option('-b, --branch <name>', 'only from this branch'),
    sinceOption(),
    limitOption(10),
    ...scopeOptions(),
  ],
  examples: {
    'jotkeep search why did we drop the queue': 'A question',
    'jotkeep search \'"connection reset"\' --type failed_attempt': 'A phrase, among failures',
    'jotkeep search --file src/cart.ts --since "last week"': 'What happened to a file lately',
  },
  run(invocation): Promise<void> {
    const { args, options, environment, out, err } = invocation;
    const { type, file, branch, limit } = options;
    const text = args.join(' ');
    if (!(text.trim() || type || file || branch || options.since)) {
      throw new UserError(
        'There is nothing to search for.',
        'Give some words, as in `jotkeep search flaky login test`.',
      );
    }
    const since = options.since === undefined ? undefined : parseSince(options.since, new Date());
    return withMemory(invocation, (memory) => {
      const project = projectInScope(memory, options);
      const { root } = workingTreeOf(environment.cwd);
      const path = file && pathInProject(file, root, environment.cwd);
      const hits = search(memory.store, { text, project, type, file: path, branch, since, limit });
      if (options.json) return out.json(hits);
      if (hits.length === 0) return err.say(nothingIn(memory.store, project, 'match'));

      const isHere = project !== null && options.project === undefined;
      const nameOf = projectNames(memory.store, project);
      const blocks = hits.map((hit) => {
        const warnings = warningsOf({ supersededBy: hit.superseded_by, gone: isHere ? deletedFilesOf(hit, root) : [] });
        return linesOf(out, hit, nameOf(hit.project), warnings);
      });
      return out.print(blocks.map((lines) => lines.join('\n')).join('\n\n'));
    });
  },
};

function linesOf(out: Terminal, hit: Hit, project: string, warnings: string[]): string[] {
  const { text: kind, style } = label(hit);
  const place = inertLine(`${shortAge(lastActive(hit))} ${project}`);
  const facts = `${out.paint('yellow', hit.id)}  ${out.paint('dim', place)}  ${out.paint(style, kind)}`;
  const title = 'title' in hit && hit.title !== hit.snippet ? inertLine(titleOf(hit)) : '';
  const room = out.width - widthOf(facts) - 2;
  const heading = [facts, room > 8 ? out.paint('bold', fit(title, room)) : ''];
  const below = [snippetOf(out, hit), ...warnings.map((warning) => out.paint('yellow', `! ${inertLine(warning)}`))];
  return [heading.join('  ').trimEnd(), ...wrap(below.join('\n'), out.proseWidth - 2).map((line) => `  ${line}`)];
}

function snippetOf(out: Terminal, { snippet, highlights }: Hit): string {
  const edges = [0, ...highlights.flat(), snippet.length];
  const parts = edges.slice(1).map((end, index) => inertText(snippet.slice(edges[index], end)));
  return parts.map((part, index) => (index % 2 ? out.paint('bold', out.paint('cyan', part)) : part)).join('');
}
