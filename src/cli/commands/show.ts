import { Option } from 'commander';
import type { Memory } from '../../capture/memory.ts';
import { projectOfFolder } from '../../capture/project.ts';
import type { WholeRecord } from '../../memory/records.ts';
import { warningsOf } from '../../recall/describe.ts';
import { stalenessOf, workingTreeOf } from '../../recall/staleness.ts';
import { successorOf } from '../../recall/superseded.ts';
import { timelineOf, wholeRecord } from '../../store/browse.ts';
import { describeProject } from '../../store/projects.ts';
import type { Searchable } from '../../store/search-text.ts';
import type { CommandDefinition, Invocation } from '../definition.ts';
import { recordCalled } from '../find.ts';
import { withMemory } from '../memory.ts';
import { idScopeOptions, jsonOption } from '../options.ts';
import { plainLines } from '../views/excerpt.ts';
import { failureBody } from '../views/failure.ts';
import { observationBody } from '../views/observation.ts';
import { reasonsBody, recordHead, textBody } from '../views/record.ts';
import { sessionBody } from '../views/session.ts';

interface Options {
  full?: boolean;
  raw?: boolean;
  json?: boolean;
}

type Shown = Exclude<WholeRecord, { kind: 'forgotten' }>;

export const command: CommandDefinition<Options> = {
  summary: 'Show one record in full',
  details:
    'An answer is shown as Markdown, an edit with its diff, a failure with its fix and what did not help, and a ' +
    'session with its timeline. It says so if the files have since changed, or a newer decision has replaced it.',
  arguments: { '<id>': "a record's id or the start of it, or the agent's own id for a session; from any project" },
  options: [
    new Option('--full', "add why it was judged so, or a session's minor steps"),
    new Option('--raw', 'print only its text').conflicts(['json', 'full']),
    jsonOption(),
    ...idScopeOptions(),
  ],
  examples: {
    'jotkeep show 7k2m': 'The one record whose id starts so',
    'jotkeep show 7k2m --raw > answer.md': "An answer's own Markdown",
  },
  run: (invocation) =>
    withMemory(invocation, (memory) => {
      const { args, options, out } = invocation;
      const record = wholeRecord(memory.store, recordCalled(memory.store, args[0] ?? '')) as Shown;
      if (options.json) return out.json(record);
      if (options.raw) return out.stream(plainLines(textOf(record)));
      const project = describeProject(memory.store, record.project);
      const head = recordHead(out, record, project.name, warningsFor(memory, record, project.folder));
      const reasons = options.full && ('signals' in record || 'rule' in record) ? reasonsBody(out, record) : [];
      return out.stream(head.concat(bodyOf(memory, record, invocation), reasons));
    }),
};

function textOf(record: Searchable): string {
  if (record.kind === 'session') return record.goal ?? '';
  return record.kind === 'observation' ? record.detail || record.title : record.text;
}

function bodyOf({ store }: Memory, record: Shown, { out, options }: Invocation<Options>): string[] {
  if (record.kind === 'session') {
    return sessionBody(out, record, timelineOf(store, record.session_id), options.full ?? false);
  }
  if (record.kind !== 'observation') return textBody(out, record.text, record.kind !== 'prompt');
  return record.type === 'failed_attempt' ? failureBody(out, record) : observationBody(out, record);
}

/** A record is compared with the checkout that the user is in, or else with its own project's. */
function warningsFor(memory: Memory, record: Searchable, projectFolder: string | null): string[] {
  const { store, environment } = memory;
  const folder = projectOfFolder(memory, environment.cwd) === record.project ? environment.cwd : projectFolder;
  const tree = folder === null ? undefined : workingTreeOf(folder);
  const staleness = tree && stalenessOf(store, [record], tree.root, tree.branch).get(record.id);
  return warningsOf({ ...staleness, supersededBy: successorOf(store, record)?.id });
}
