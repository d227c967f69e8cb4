import { sep } from 'node:path';
import { styleText } from 'node:util';
import type { Environment } from '../../memory/environment.ts';
import { inertJson, inertPath, inertText } from './inert.ts';
import type { Output } from './output.ts';
import { hang, widthOf, wrap } from './width.ts';

export type Style =
  'bold' | 'dim' | 'italic' | 'underline' | 'strikethrough' | 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan';

/** Prose is hard to read in longer lines than this. */
const PROSE_WIDTH = 100;
const CHUNK_LENGTH = 64 * 1024;

/** One output stream, and what it can show. Whatever is stored goes through `inertText` or `inertLine` first. */
export class Terminal {
  /** Setting a terminal up takes a few milliseconds, so it waits for the first use. */
  readonly #open: () => Output;
  #opened: Output | undefined;
  readonly #environment: Environment;

  constructor(open: () => Output, environment: Environment) {
    this.#open = open;
    this.#environment = environment;
  }

  get #output(): Output {
    this.#opened ??= this.#open();
    return this.#opened;
  }

  /** Whether a person is watching, on a screen that can redraw a line. */
  get isLive(): boolean {
    return Boolean(this.#output.isTTY) && this.#environment.variables.TERM !== 'dumb';
  }

  get hasColour(): boolean {
    const { NO_COLOR, FORCE_COLOR } = this.#environment.variables;
    if (NO_COLOR) return false;
    return FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : this.isLive;
  }

  /** Infinite in a pipe, where nothing is cut or wrapped unless `COLUMNS` asks for it. */
  get width(): number {
    const columns = this.#output.columns || Number(this.#environment.variables.COLUMNS);
    return columns > 0 ? Math.max(columns, 20) : Infinity;
  }

  /** It leaves room for one indent. */
  get proseWidth(): number {
    return this.width === Infinity ? Infinity : Math.min(this.width - 2, PROSE_WIDTH);
  }

  paint(style: Style | undefined, text: string): string {
    return style && text && this.hasColour ? styleText(style, text, { validateStream: false }) : text;
  }

  /** A sentence or two of our own, wrapped, with `commands` picked out. */
  prose(text: string, style?: Style): string[] {
    const inert = inertText(text);
    const marked = this.hasColour ? inert.replace(/`([^`\n]+)`/g, (_, code) => this.paint('cyan', code)) : inert;
    return wrap(marked, this.proseWidth).map((line) => this.paint(style, line));
  }

  /** Stored text, wrapped under a painted `lead`. */
  paragraph(text: string, lead: string = '', style?: Style): string[] {
    const lines = wrap(inertText(text), this.proseWidth - widthOf(lead));
    return hang(
      lead,
      lines.map((line) => this.paint(style, line)),
    );
  }

  /** A path as people write it, with `~` for their home. */
  path(path: string): string {
    const { userHome } = this.#environment;
    return inertPath(`${path}${sep}`.startsWith(userHome + sep) ? `~${path.slice(userHome.length)}` : path);
  }

  write(text: string): void {
    this.#output.write(text);
  }

  /** Lines that have been laid out already. */
  print(lines: string | string[] = ''): void {
    if (typeof lines === 'string' || lines.length > 0) this.write(`${[lines].flat().join('\n')}\n`);
  }

  say(text: string, style?: Style): void {
    this.print(this.prose(text, style));
  }

  warn(text: string): void {
    this.print(hang(this.paint('yellow', '! '), this.prose(text)));
  }

  fail(cause: string, remedy: string): void {
    this.print(hang(this.paint('red', '✗ '), this.prose(`${cause}\n${remedy}`)));
  }

  json(value: unknown): void {
    this.print(inertJson(value, this.isLive ? 2 : 0));
  }

  /** For output of any size: takes the next lines only when the reader has taken the last. */
  stream(lines: Iterable<string>): void {
    let chunk = '';
    for (const line of lines) {
      chunk += `${line}\n`;
      if (chunk.length < CHUNK_LENGTH) continue;
      this.write(chunk);
      chunk = '';
    }
    this.write(chunk);
  }
}
