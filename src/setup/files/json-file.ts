import { getNodeValue, type Node, parseTree } from 'jsonc-parser';
import { UserError } from '../../memory/errors.ts';
import { parseJsonc } from '../../memory/jsonc.ts';
import type { Draft } from './draft.ts';
import { appendTo, isHollow, newlineOf, remove, replace } from './json-splice.ts';

export type Location = (string | number)[];

const BOM = '\ufeff';

/** Someone else's JSON file, edited in a draft with every other byte left as it was. */
export class JsonFile {
  readonly #draft: Draft;
  readonly #path: string;
  readonly #bom: string;
  #text: string;
  #tree: Node | undefined;

  /** Throws a `UserError` if the file is not a JSON object. A missing or empty one counts as `{}`. */
  constructor(draft: Draft, path: string) {
    const source = draft.read(path) ?? '';
    this.#draft = draft;
    this.#path = path;
    this.#bom = source.startsWith(BOM) ? BOM : '';
    this.#text = source.slice(this.#bom.length);
    parseJsonc(this.#text, path);
    this.#tree = parseTree(this.#text);
    if (!this.#tree) this.#text += `${this.#text.trim() && newlineOf(source)}{}${newlineOf(source)}`;
    this.#container([], 'object');
  }

  get(location: Location): unknown {
    const node = this.#find(location);
    // jsonc-parser's objects have no prototype, and so would compare as different from ours.
    return node && structuredClone(getNodeValue(node));
  }

  /** Sets a member of an object, making the objects above it as needed. */
  set(location: Location, value: unknown): void {
    const node = this.#find(location);
    const above = location.slice(0, -1);
    const key = String(location.at(-1));
    const parent = node ? undefined : this.#container(above, 'object');
    if (node) this.#save(replace(this.#text, node, value));
    else if (parent) this.#save(appendTo(this.#text, parent, key, value));
    else this.set(above, { [key]: value });
  }

  /** Adds to the end of a list, making it as needed. */
  push(location: Location, value: unknown): void {
    const list = this.#container(location, 'array');
    if (list) this.#save(appendTo(this.#text, list, null, value));
    else this.set(location, [value]);
  }

  /** Removes a value, and whatever held nothing else. */
  delete(location: Location): void {
    const node = this.#find(location);
    if (!node) return;
    this.#save(remove(this.#text, node));
    const above = location.slice(0, -1);
    if (above.length > 0 && isHollow(this.#text, this.#find(above) as Node)) this.delete(above);
  }

  #find(location: Location): Node | undefined {
    this.#tree ??= parseTree(this.#text);
    // Of two equal keys the last counts, as it does for the hosts.
    return location.reduce<Node | undefined>((node, step) => {
      if (typeof step === 'number') return node?.type === 'array' ? node.children?.[step] : undefined;
      if (node?.type !== 'object') return undefined;
      return node.children?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
    }, this.#tree);
  }

  #container(location: Location, type: 'object' | 'array'): Node | undefined {
    const node = this.#find(location);
    if (!node || node.type === type) return node;
    const what = location.length > 0 ? `"${location.join('.')}" in ${this.#path}` : this.#path;
    throw new UserError(`${what} is not a JSON ${type}.`, 'Correct it, then try again.');
  }

  #save(text: string): void {
    this.#text = text;
    this.#tree = undefined;
    this.#draft.write(this.#path, this.#bom + text);
  }
}

/** Whether a file is JSON that needs no allowance for comments or trailing commas. */
export function isStrictJson(text: string | null): boolean {
  try {
    JSON.parse(text?.trim() || '{}');
    return true;
  } catch {
    return false;
  }
}
