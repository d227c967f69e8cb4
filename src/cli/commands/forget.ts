import { Option } from 'commander';
import { type ForgetTarget, type Forgetting, forget, previewForget } from '../../capture/forget.ts';
import type { Memory } from '../../capture/memory.ts';
import { UserError } from '../../memory/errors.ts';
import { counted } from '../../memory/text.ts';
import { parseSince } from '../../recall/dates.ts';
import { describeProject } from '../../store/projects.ts';
import type { CommandDefinition, Invocation } from '../definition.ts';
import { recordCalled } from '../find.ts';
import { withMemory } from '../memory.ts';
import { jsonOption, projectOption, type ScopeOptions } from '../options.ts';
import { projectInScope } from '../scope.ts';
import { canAsk, confirm } from '../terminal/confirm.ts';
import { inertLine } from '../terminal/inert.ts';
import { localTime } from '../terminal/time.ts';
import { forgettingJson, leftBehindLines, previewLines } from '../views/forgetting.ts';

interface Options extends ScopeOptions {
  session?: string;
  olderThan?: string;
  dryRun?: boolean;
  yes?: boolean;
}

interface Choice {
  target: ForgetTarget;
  /** Ends a sentence such as "Forget 12 records". */
  words: string;
}

export const command: CommandDefinition<Options> = {
  summary: 'Erase records for good',
  details:
    'It erases them from search, from the bytes of the database and from response files that you have not edited, ' +
    'with all that was derived from them, and no import brings them back. On a terminal it shows what would go and ' +
    'asks. Elsewhere, ids that you name are erased at once, and anything else needs `--yes`.',
  arguments: { '[ids...]': 'ids, or the start of each' },
  options: [
    new Option('--session <id>', "a whole session, by jotkeep's id or the agent's").conflicts('olderThan'),
    new Option('--older-than <age>', 'what is older than this, such as 90d, "6 months" or 2026-01-01'),
    projectOption('all of this project, or its old records with --older-than'),
    new Option('-a, --all', 'every project').conflicts('project'),
    new Option('--dry-run', 'only show what would go'),
    new Option('-y, --yes', 'do not ask'),
    jsonOption(),
  ],
  examples: {
    'jotkeep forget 7k2m 9xq4': 'Two records',
    'jotkeep forget --project ~/clients/acme': 'All of a project, even if its folder has gone',
    'jotkeep forget --older-than 1y --all --dry-run': 'See what is more than a year old',
  },
  run: (invocation) =>
    withMemory(invocation, async (memory) => {
      const { options, out } = invocation;
      const choice = choiceOf(memory, invocation);
      const preview = previewForget(memory, choice.target);
      const goesAhead = preview.records.length > 0 && !options.dryRun;
      if (!goesAhead) return report(invocation, preview, choice, false);
      if (await isAgreed(invocation, preview, choice))
        return report(invocation, forget(memory, choice.target), choice, true);
      out.say('Nothing was forgotten.');
      process.exitCode = 1;
    }),
};

function choiceOf(memory: Memory, { args, options }: Invocation<Options>): Choice {
  const { store } = memory;
  const { session, olderThan } = options;
  if (args.length > 0 && (session !== undefined || olderThan !== undefined)) {
    throw new UserError('Ids cannot be combined with --session or --older-than.', 'Forget them in turn.');
  }
  // With ids, --project and --all widen nothing.
  if (args.length > 0) return { target: { ids: args.map((id) => recordCalled(store, id).id) }, words: '' };
  if (session !== undefined) {
    const { id, kind } = recordCalled(store, session);
    if (kind !== 'session') throw new UserError(`${id} is not a session.`, '`jotkeep sessions` lists them.');
    return { target: { ids: [id] }, words: ` of session ${id}` };
  }
  if (olderThan === undefined && options.project === undefined && !options.all) {
    throw new UserError('Nothing was named to forget.', 'Give ids, or one of --session, --project and --older-than.');
  }
  const project = projectInScope(memory, options);
  const before = olderThan === undefined ? undefined : cutoffOf(olderThan);
  const listing = project === null ? null : describeProject(store, project);
  const where = listing ? (listing.folder ?? listing.name) : 'every project';
  return { target: { project, before }, words: `${before ? ` from before ${localTime(before)}` : ''} in ${where}` };
}

/** Everything is older than tomorrow, so a date that is read as the future is a misreading. */
function cutoffOf(age: string): string {
  const now = new Date();
  const before = parseSince(age, now);
  if (Date.parse(before) <= +now) return before;
  throw new UserError(
    `"${age}" is not in the past.`,
    'Give an age such as 90d, 6mo or 1y, or a date such as 2026-01-01.',
  );
}

async function isAgreed(
  { args, options, err }: Invocation<Options>,
  preview: Forgetting,
  { words }: Choice,
): Promise<boolean> {
  const asks = canAsk(err);
  if (options.yes || (args.length > 0 && !asks)) return true;
  const what = `${counted(preview.records.length, 'record')}${words}`;
  err.print([...previewLines(err, preview), '']);
  if (asks) return confirm(inertLine(`Forget ${what}, for good?`), false);
  throw new UserError(`This would erase ${what}, and nothing has been erased.`, 'Add --yes to go ahead.');
}

function report({ options, out }: Invocation<Options>, forgetting: Forgetting, { words }: Choice, done: boolean): void {
  const { records, files } = forgetting;
  const what = `${counted(records.length, 'record')}${words}`;
  if (options.json) out.json(forgettingJson(forgetting, done));
  else if (records.length === 0) out.say(`There is nothing to forget${words}.`);
  else if (!done) out.print([...out.prose(`Would forget ${what}:`), '', ...previewLines(out, forgetting)]);
  else {
    out.say(
      `Forgot ${what}${files.length > 0 ? `, and removed or rewrote ${counted(files.length, 'response file')}` : ''}.`,
    );
    out.print(leftBehindLines(out, forgetting));
  }
}
