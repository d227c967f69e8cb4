import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { UserError } from '../../memory/errors.ts';
import type { Draft } from './draft.ts';
import { newlineOf } from './json-splice.ts';

type Tables = Record<string, Record<string, unknown> | undefined>;
type TableName = [group: string, name: string];

/**
 * Someone else's TOML file, in which whole `[group.name]` tables are added and removed as text, because writing it
 * out afresh would lose its comments. An edit counts only if the parser then finds that nothing else has changed.
 */
export class TomlFile {
  readonly #draft: Draft;
  readonly #path: string;

  constructor(draft: Draft, path: string) {
    this.#draft = draft;
    this.#path = path;
  }

  get([group, name]: TableName): unknown {
    return this.#parse(this.#text())[group]?.[name];
  }

  set(table: TableName, value: object): void {
    const [group, name] = table;
    const rest = withoutTable(this.#text(), table);
    const addition = `${rest && '\n'}${stringify({ [group]: { [name]: value } }).trimEnd()}\n`;
    this.#save(rest + addition.replaceAll('\n', newlineOf(rest)), table, value);
  }

  delete(table: TableName): void {
    this.#save(withoutTable(this.#text(), table), table, undefined);
  }

  #text(): string {
    return this.#draft.read(this.#path) ?? '';
  }

  #parse(text: string): Tables {
    try {
      return structuredClone(parse(text.replace(/^\ufeff/, ''), { integersAsBigInt: 'asNeeded' })) as Tables;
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      throw new UserError(`${this.#path} is not valid TOML: see line ${error.line}.`, 'Correct it, then try again.');
    }
  }

  #save(text: string, [group, name]: TableName, value: object | undefined): void {
    const holding = (tables: Tables, entry: unknown): Tables => ({
      ...tables,
      [group]: { ...tables[group], [name]: entry },
    });
    const wanted = holding(this.#parse(this.#text()), value);
    const refusal = new UserError(
      `${group} in ${this.#path} is written in a form that jotkeep cannot edit safely.`,
      `Give each of its entries a table of its own, as in [${group}.NAME], then try again.`,
    );
    let result: Tables;
    try {
      result = this.#parse(text);
    } catch {
      throw refusal;
    }
    if (!isDeepStrictEqual(holding(result, result[group]?.[name]), wanted)) throw refusal;
    this.#draft.write(this.#path, text);
  }
}

/** Drops a table and those within it, with the line break before each. Comments stay. */
function withoutTable(text: string, [group, name]: TableName): string {
  const header = new RegExp(`^\\s*\\[\\s*${group}\\s*\\.\\s*["']?${name}["']?\\s*[.\\]]`);
  const kept: string[] = [];
  let inside = false;
  let blanks: string[] = [];
  for (const line of text.split(/(?<=\n)/)) {
    if (header.test(line)) {
      if (!inside && kept.length > 0) kept.push((kept.pop() as string).replace(/\r?\n$/, ''));
      inside = true;
      blanks = [];
    } else if (inside && !line.trim()) blanks.push(line);
    else if (!inside || /^\s*[[#]/.test(line)) {
      // The line above had no break of its own if the table was added to a file that ended without one.
      if (inside && /[^\n]$/.test(kept.at(-1) ?? '')) kept.push(newlineOf(text));
      inside &&= !/^\s*\[/.test(line);
      kept.push(...blanks.splice(0), line);
    }
  }
  return kept.join('');
}
