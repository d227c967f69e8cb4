import { Option } from 'commander';
import type { ObservationType, RecordKind, Verdict } from '../../memory/records.ts';
import { parseSince } from '../../recall/dates.ts';
import { categoriesOf, SEARCH_TYPES } from '../../recall/filters.ts';
import { listRecords, type RecordFilter, wholeRecord } from '../../store/browse.ts';
import { CATEGORIES, type Category, type Searchable } from '../../store/search-text.ts';
import type { CommandDefinition } from '../definition.ts';
import { limitOption, scopeOptions, sinceOption } from '../options.ts';
import { type ListingOptions, recordTable, runListing } from '../views/listing.ts';

interface Options extends ListingOptions {
  type?: string;
  since?: string;
}

/** These are most of what is stored, and would crowd out the rest. */
const UNLISTED: Category[] = ['prompt', 'session', 'response', 'discovery'];

export const command: CommandDefinition<Options> = {
  summary: 'List what was kept, newest first',
  details: 'It lists saved answers, notes, decisions, failures, edits and checks. `--type` reaches the rest.',
  options: [
    new Option('-t, --type <types>', `one or more, with commas, of: ${SEARCH_TYPES.join(', ')}, all`),
    sinceOption(),
    limitOption(20),
    ...scopeOptions(),
  ],
  examples: {
    'jotkeep list --type saved': "This project's saved answers",
    'jotkeep list --type decision,note --all': 'Decisions and notes from every project',
    'jotkeep list --since yesterday': 'What was kept since yesterday',
  },
  run(invocation): Promise<void> {
    const { type, since } = invocation.options;
    const filter = {
      ...filterFor(categoriesIn(type)),
      since: since === undefined ? since : parseSince(since, new Date()),
    };
    return runListing(invocation, {
      noun: type || since ? 'such records' : 'answers or observations',
      find: ({ store }, project, limit) =>
        listRecords(store, { ...filter, project, limit }).map((record) => wholeRecord(store, record) as Searchable),
      show: (records, nameOf) => recordTable(invocation.out, records, nameOf),
    });
  },
};

function categoriesIn(types: string | undefined): Category[] {
  if (types === undefined) return CATEGORIES.filter((category) => !UNLISTED.includes(category));
  return types.split(',').flatMap((type) => (type.trim() === 'all' ? CATEGORIES : categoriesOf(type.trim())));
}

function filterFor(categories: Category[]): Pick<RecordFilter, 'kinds' | 'types'> {
  const parts = categories.map((category): [RecordKind, ...(ObservationType | Verdict)[]] => {
    if (category === 'saved') return ['response', 'save'];
    if (category === 'response') return ['response', 'ask', 'skip'];
    return category === 'prompt' || category === 'note' || category === 'session'
      ? [category]
      : ['observation', category];
  });
  return { kinds: parts.map(([kind]) => kind), types: parts.flatMap(([, ...types]) => types) };
}
