import { existsSync } from 'node:fs';
import type { Memory } from '../../capture/memory.ts';
import type { Environment } from '../../memory/environment.ts';
import { HOST_NAMES, type SessionRecord } from '../../memory/records.ts';
import { installedAtPath } from '../../setup/layout.ts';
import { countRecords, listFailures, listRecords } from '../../store/browse.ts';
import { heartbeats } from '../../store/log.ts';
import { storePath } from '../../store/open.ts';
import { isPausedNow } from '../../store/pauses.ts';
import { describeProject } from '../../store/projects.ts';
import type { Searchable } from '../../store/search-text.ts';
import { spooledFiles } from '../../store/spool.ts';
import type { CommandDefinition } from '../definition.ts';
import { withMemory } from '../memory.ts';
import { type ScopeOptions, scopeOptions } from '../options.ts';
import { projectInScope } from '../scope.ts';
import { type Capture, type Contents, overviewLines } from '../views/overview.ts';
import { countedProjects } from '../views/projects.ts';

const NOTHING: Contents = {
  project: null,
  counts: {},
  answers: [],
  decisions: [],
  open_failures: [],
  unfinished: [],
  projects: [],
};

export const command: CommandDefinition<ScopeOptions> = {
  summary: 'See this project at a glance, as `jotkeep` alone does',
  options: scopeOptions(),
  examples: { jotkeep: 'The current project', 'jotkeep overview --all': 'Every project' },
  async run(invocation): Promise<void> {
    const { environment, options, out } = invocation;
    // A first look should leave nothing on the machine.
    const isUsed = existsSync(storePath(environment.home)) || spooledFiles(environment.home).length > 0;
    const contents = isUsed ? await withMemory(invocation, (memory) => contentsOf(memory, options)) : NOTHING;
    const capture = captureIn(environment);
    if (options.json) out.json({ capture, ...contents });
    else out.print(overviewLines(out, capture, contents));
  },
};

function captureIn({ home }: Environment): Capture {
  const times = heartbeats(home).map(({ at }) => at);
  return {
    installed: HOST_NAMES.filter((host) => existsSync(installedAtPath(home, host))),
    paused: isPausedNow(home),
    last_event_at: times.sort().at(-1) ?? null,
  };
}

function contentsOf(memory: Memory, options: ScopeOptions): Contents {
  const { store } = memory;
  const project = projectInScope(memory, options);
  const [latest] = listRecords(store, { project, kinds: ['session'], limit: 1 }) as SessionRecord[];
  const counts = countRecords(store, project);
  return {
    project: project === null ? null : describeProject(store, project),
    counts,
    answers: listRecords(store, { project, kinds: ['response'], types: ['save'], limit: 5 }) as Searchable[],
    decisions: listRecords(store, {
      project,
      kinds: ['observation', 'note'],
      types: ['decision'],
      limit: 3,
    }) as Searchable[],
    open_failures: listFailures(store, { project, status: 'open', limit: 3 }),
    unfinished: latest?.plan.filter(({ status }) => status !== 'completed') ?? [],
    projects: project === null || !latest ? countedProjects(store, 5) : [],
  };
}
