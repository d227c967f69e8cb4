import { Option } from 'commander';
import type { Memory } from '../../capture/memory.ts';
import { projectOfFolder } from '../../capture/project.ts';
import { UserError } from '../../memory/errors.ts';
import { counted } from '../../memory/text.ts';
import { occasionOf } from '../../recall/log.ts';
import type { RecalledItem, RecallOccasion, RecallRequest } from '../../recall/request.ts';
import { workingTreeOf } from '../../recall/staleness.ts';
import { OCCASIONS, recallUnasked } from '../../recall/unasked.ts';
import { findRecord, listRecords, projectsIn } from '../../store/browse.ts';
import { describeProject } from '../../store/projects.ts';
import type { CommandDefinition } from '../definition.ts';
import { withMemory } from '../memory.ts';
import { type ScopeOptions, scopeOptions } from '../options.ts';
import { projectInScope } from '../scope.ts';
import { inertText } from '../terminal/inert.ts';
import { table } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';

interface Options extends ScopeOptions {
  compact?: boolean;
  failure?: string;
  subagent?: boolean;
  session?: string;
}

interface Preview {
  project: string;
  occasion: keyof typeof OCCASIONS;
  /** False when a setting has turned this occasion off. */
  enabled: boolean;
  text: string;
  items: RecalledItem[];
}

const WHY_SILENT: Record<Preview['occasion'], string> = {
  'session-start': 'there are no unfinished plans, failures, notes, decisions or saved answers to tell of',
  compact: 'the session has no goal, plan or changes yet',
  prompt: 'no memory that the session lacks is clearly about this prompt. `jotkeep search` shows the nearest',
  failure: 'no fix or failed attempt is known that the session lacks',
  'subagent-start': 'no command here has failed where another worked',
};

export const command: CommandDefinition<Options> = {
  summary: 'Show what the model would be told now, and why',
  details:
    'By itself it shows the briefing that a new session gets. Give a prompt, or one of the options, to see the other ' +
    'occasions. It changes nothing.',
  arguments: { '[prompt...]': 'a prompt to try' },
  options: [
    new Option('--compact', 'after compaction of the newest session').conflicts(['failure', 'subagent']),
    new Option('--failure <id>', 'when this failure comes back').conflicts('subagent'),
    new Option('--subagent', "at a subagent's start"),
    new Option('--session <id>', 'in this session, leaving out what it already knows').conflicts('all'),
    ...scopeOptions(),
  ],
  examples: {
    'jotkeep context': 'The briefing for a new session',
    'jotkeep context why do we retry the webhook': 'What this prompt would bring up',
  },
  run: (invocation) =>
    withMemory(invocation, (memory) => {
      const { args, options, out } = invocation;
      const occasion = occasionFrom(memory, args.join(' '), options);
      const scope = projectInScope(memory, options);
      const projects = projectsIn(memory.store, scope);
      const previews = projects.map((project) => previewOf(memory, requestFor(memory, project, occasion, options)));
      if (options.json) return out.json(scope === null ? previews : previews[0]);
      if (previews.length === 0) out.say('Nothing would be said: no project has any memory yet.');
      for (const preview of previews) {
        if (scope === null) out.say(`\n${describeProject(memory.store, preview.project).name}`, 'bold');
        print(out, preview);
      }
    }),
};

function occasionFrom({ store }: Memory, prompt: string, { compact, failure, subagent }: Options): RecallOccasion {
  if (prompt && (compact || failure || subagent)) {
    throw new UserError('A prompt is an occasion of its own.', 'Leave out the prompt, or the option.');
  }
  if (prompt) return { type: 'prompt', text: prompt };
  if (subagent) return { type: 'subagent-start' };
  if (failure === undefined) return { type: 'session-start', source: compact ? 'compact' : 'startup' };
  const record = findRecord(store, failure);
  if (record.kind === 'observation' && record.type === 'failed_attempt') return { type: 'failure', id: record.id };
  throw new UserError(`${record.id} is not a failure.`, '`jotkeep failures` lists them.');
}

function requestFor(memory: Memory, project: string, occasion: RecallOccasion, options: Options): RecallRequest {
  const { store, environment } = memory;
  const isHere = project === projectOfFolder(memory, environment.cwd);
  const folder = isHere ? environment.cwd : describeProject(store, project).folder;
  const [newest] = options.compact ? listRecords(store, { project, kinds: ['session'], limit: 1 }) : [];
  const session = options.session === undefined ? newest : findRecord(store, options.session);
  const tree = folder === null ? { root: null, branch: null } : workingTreeOf(folder);
  return { sessionId: session?.session_id ?? '', project, ...tree, now: new Date().toISOString(), occasion };
}

function previewOf({ store, settings }: Memory, request: RecallRequest): Preview {
  const occasion = occasionOf(request);
  const recalled = recallUnasked(store, request, settings.recall) ?? { text: '', items: [] };
  return { project: request.project, occasion, enabled: settings.recall[OCCASIONS[occasion].setting], ...recalled };
}

function print(out: Terminal, { occasion, enabled, text, items }: Preview): void {
  const { setting, budget } = OCCASIONS[occasion];
  if (!text) {
    out.say(`Nothing would be said: ${enabled ? WHY_SILENT[occasion] : `the setting \`recall.${setting}\` is off`}.`);
    return;
  }
  const size = `${counted(text.length, 'character')}, of at most ${counted(budget, 'character').split(' ')[0]}.`;
  const reasons = items.map(({ id, why }) => [id, why]);
  const columns = [
    { heading: 'ID', style: 'yellow' as const },
    { heading: 'WHY', shrinks: true },
  ];
  out.print([inertText(text), '', ...table(out, columns, reasons), '', out.paint('dim', size)]);
}
