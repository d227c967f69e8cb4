import type { CommandDefinition } from '../definition.ts';
import { withMemory } from '../memory.ts';
import { jsonOption, type ScopeOptions } from '../options.ts';
import { nothingIn } from '../views/listing.ts';
import { countedProjects, projectTable } from '../views/projects.ts';

export const command: CommandDefinition<ScopeOptions> = {
  summary: 'List the projects that have a memory',
  details:
    'A project is a git repository, the same from any subfolder, worktree or clone. Outside git, it is the folder ' +
    'where a session began. `--project` takes any name or folder in this list.',
  options: [jsonOption()],
  examples: { 'jotkeep projects': 'The most recently active first' },
  run: (invocation) =>
    withMemory(invocation, ({ store }) => {
      const { options, out, err } = invocation;
      const projects = countedProjects(store);
      if (options.json) out.json(projects);
      else if (projects.length === 0) err.say(nothingIn(store, null, 'records'));
      else out.print(projectTable(out, projects));
    }),
};
