import { isAbsolute, relative, resolve } from 'node:path';
import { UserError } from '../memory/errors.ts';
import { IMPORTANCE, lastActive, type ObservationType } from '../memory/records.ts';
import { projectsIn } from '../store/browse.ts';
import { selectBodies } from '../store/records.ts';
import { branchTerm } from '../store/search-layout.ts';
import { CATEGORIES, type Category, categoryOf, type Searchable, searchTextOf } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { holdsPhrase, termsOf } from './query.ts';

export interface Filters {
  /** Null for all projects. */
  project: string | null;
  /** One of `SEARCH_TYPES`. */
  type?: string;
  /** A path, or whole steps of one: a folder, or a file's name. */
  file?: string;
  branch?: string;
  /** An ISO time, as `parseSince` gives. */
  since?: string;
  phrases?: string[];
}

/** A kind of record, a type of observation, or `saved` for the responses that were worth saving. */
export const SEARCH_TYPES: readonly string[] = [...CATEGORIES, 'observation'];

export function categoriesOf(type: string | undefined): readonly Category[] {
  if (type === undefined) return CATEGORIES;
  if (type === 'response') return ['saved', 'response'];
  if (type === 'observation') return Object.keys(IMPORTANCE) as ObservationType[];
  const named = CATEGORIES.filter((category) => category === type);
  if (named.length > 0) return named;
  throw new UserError(`There is no type "${type}".`, `Use one of: ${SEARCH_TYPES.join(', ')}.`);
}

/** What the index can check before any record is read. */
export function requiredTermsOf({ file = '', phrases = [], branch }: Filters): string[] {
  return [...(branch ? [branchTerm(branch)] : []), ...termsOf([file, ...phrases].join('\n')).slice(0, 24)];
}

export function passes(record: Searchable, { project, type, file, branch, since, phrases = [] }: Filters): boolean {
  if (project !== null && record.project !== project) return false;
  if (!categoriesOf(type).includes(categoryOf(record))) return false;
  if (branch !== undefined && !('branch' in record && record.branch === branch)) return false;
  if (since !== undefined && lastActive(record) < since) return false;
  if (file && !concerns(record, file)) return false;
  if (phrases.length === 0) return true;
  const { heading, body } = searchTextOf(record);
  return phrases.every((phrase) => holdsPhrase(`${heading}\n${body}`, phrase));
}

/** An observation concerns the files that it lists, and any other record those that it names. */
function concerns(record: Searchable, file: string): boolean {
  const path = file.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');
  if (record.kind === 'observation') {
    return record.files.some((one) => `/${one.replaceAll('\\', '/')}/`.includes(`/${path.replace(/^\//, '')}/`));
  }
  const literal = path.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  return new RegExp(`(?<![\\w.-])${literal}(?![\\w-])`).test(searchTextOf(record).body);
}

/** SQLite sets aside what surely fails, so that only likely records are parsed. */
export function newestPassing(store: Store, filters: Filters, limit: number): Searchable[] {
  const { project, type, file = '', branch = null, since = '' } = filters;
  const [kind, subtype] = columnsOf(type);
  const narrowed = `INDEXED BY records_by_project WHERE kind = ?4 AND (?5 IS NULL OR type = ?5)`;
  const sql = `SELECT body FROM records ${kind ? narrowed : `INDEXED BY records_by_time WHERE kind != 'forgotten'`}
    AND project IN (SELECT value FROM json_each(?3)) AND created_at <= ?1 AND (created_at, id) < (?1, ?2)
    AND (created_at >= ?6 OR kind = 'session' OR type = 'failed_attempt') AND (?7 IS NULL OR body ->> '$.branch' = ?7)
    AND (?8 = '' OR instr(body, ?8)) ORDER BY created_at DESC, id DESC LIMIT 100`;
  const projects = JSON.stringify(projectsIn(store, project));
  const name = file.match(/[\w.-]+/g)?.at(-1) ?? '';
  const passing: Searchable[] = [];
  for (let before = ['~', '~']; passing.length < limit; ) {
    const page = selectBodies<Searchable>(store, sql, ...before, projects, kind, subtype, since, branch, name);
    const last = page.at(-1);
    if (!last) break;
    passing.push(...page.filter((record) => passes(record, filters)));
    before = [last.created_at, last.id];
  }
  return passing.slice(0, limit);
}

function columnsOf(type: string | undefined): [kind: string | null, type: string | null] {
  if (type === 'saved') return ['response', 'save'];
  return type && type in IMPORTANCE ? ['observation', type] : [type ?? null, null];
}

/** Records name files from the top of the project, so a path that is whole, or leads up, is put that way. */
export function pathInProject(file: string, root: string, cwd: string = root): string {
  if (!isAbsolute(file) && !/^\.\.?(?:[\\/]|$)/.test(file)) return file;
  const inner = relative(root, resolve(cwd, file));
  return inner.startsWith('..') ? file : inner;
}
