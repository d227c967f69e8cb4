import { Option } from 'commander';
import { UserError } from '../../memory/errors.ts';
import { everyRecord, projectIds, wholeRecord } from '../../store/browse.ts';
import type { Store } from '../../store/store.ts';
import type { CommandDefinition } from '../definition.ts';
import { withMemory } from '../memory.ts';
import { projectOption, type ScopeOptions } from '../options.ts';
import { projectCalled } from '../scope.ts';
import { inertJson } from '../terminal/inert.ts';

export const command: CommandDefinition<ScopeOptions> = {
  summary: 'Print every record as JSON Lines',
  details:
    'An export is a whole backup, so it covers every project unless you name one. It holds the ids of forgotten ' +
    'records too, which keeps them forgotten wherever it is imported. Naming a project with nothing stored is an error.',
  options: [
    projectOption('only this project'),
    new Option('-a, --all', 'every project, which is the default').conflicts('project'),
    new Option('--json', 'changes nothing: an export is always JSON Lines'),
  ],
  examples: {
    'jotkeep export > memory.jsonl': 'Back everything up; `jotkeep import memory.jsonl` restores it',
    'jotkeep export --project . > app.jsonl': 'Only the current project',
  },
  run: (invocation) =>
    withMemory(invocation, (memory) => {
      const { project } = invocation.options;
      const id = project === undefined ? null : projectCalled(memory, project);
      if (id !== null && !projectIds(memory.store).includes(id)) {
        throw new UserError(
          `Nothing is stored for "${project}", so its backup would be empty.`,
          '`jotkeep projects` lists the projects.',
        );
      }
      return invocation.out.stream(linesOf(memory.store, id));
    }),
};

function* linesOf(store: Store, project: string | null): Generator<string> {
  for (const record of everyRecord(store, project)) yield inertJson(wholeRecord(store, record));
}
