import { Option } from 'commander';
import { listFailures } from '../../store/browse.ts';
import type { CommandDefinition } from '../definition.ts';
import { limitOption, scopeOptions } from '../options.ts';
import { failureCard } from '../views/failure.ts';
import { type ListingOptions, runListing } from '../views/listing.ts';

interface Options extends ListingOptions {
  open?: boolean;
  resolved?: boolean;
  slips?: boolean;
}

export const command: CommandDefinition<Options> = {
  summary: 'List failures, with how often each came and what fixed it',
  details: 'The most recently seen come first. `jotkeep show ID` has the whole error and the diff of the fix.',
  options: [
    new Option('--open', 'only those that have not passed since').conflicts('resolved'),
    new Option('--resolved', 'only those that have'),
    new Option('--slips', 'also slips in using a tool, such as an edit whose text was not found'),
    limitOption(20),
    ...scopeOptions(),
  ],
  examples: {
    'jotkeep failures --open': 'What is still broken here',
    'jotkeep failures --resolved --all': 'Fixes from every project',
  },
  run(invocation): Promise<void> {
    const { open, resolved, slips } = invocation.options;
    const status = open ? 'open' : resolved ? 'resolved' : undefined;
    return runListing(invocation, {
      noun: status ? `${status} failures` : 'failures',
      find: ({ store }, project, limit) => listFailures(store, { project, status, slips, limit }),
      show: (failures, nameOf) =>
        failures.flatMap((failure) => ['', ...failureCard(invocation.out, failure, nameOf(failure.project))]).slice(1),
    });
  },
};
