/** Markdown for a terminal. Code is never wrapped or marked, so that it can be copied from the screen. */

import MarkdownIt, { type Token } from 'markdown-it';
import { inertText } from '../terminal/inert.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';
import { hang, pad, widthOf, wrap } from '../terminal/width.ts';
import { diffLines } from './excerpt.ts';

interface Block {
  token: Token;
  children: Block[];
}

const INLINE_STYLES: Record<string, Style> = { strong: 'bold', em: 'italic', a: 'underline', s: 'strikethrough' };
const NARROWEST_CELL = 12;

/** A pipe gets the source, which is what another program expects. */
export function markdownLines(terminal: Terminal, source: string): string[] {
  const text = inertText(source);
  if (terminal.width === Infinity) return text.trimEnd().split('\n');
  return new Page(terminal).blocks(treeOf(new MarkdownIt().parse(text, {})), terminal.proseWidth);
}

function treeOf(tokens: Token[]): Block[] {
  const open: Block[][] = [[]];
  for (const token of tokens) {
    const children: Block[] = [];
    if (token.nesting < 0) open.pop();
    else open.at(-1)?.push({ token, children });
    if (token.nesting > 0) open.push(children);
  }
  return open[0] ?? [];
}

class Page {
  readonly #terminal: Terminal;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  blocks(blocks: Block[], room: number): string[] {
    const width = Math.max(room, NARROWEST_CELL);
    // The parser hides the paragraphs of a tight list, and nothing is set apart from those.
    const gapBefore = (index: number): string[] => (index > 0 && !blocks[index - 1]?.token.hidden ? [''] : []);
    return blocks.flatMap((block, index) => gapBefore(index).concat(this.#block(block, width)));
  }

  #block({ token, children }: Block, width: number): string[] {
    const terminal = this.#terminal;
    switch (token.type) {
      case 'heading_open': {
        const lead = terminal.paint('dim', `${'#'.repeat(Number(token.tag.slice(1)))} `);
        return hang(lead, wrap(this.#inline(children, ['bold']), width - widthOf(lead)));
      }
      case 'fence':
      case 'code_block': {
        const code = token.content.replace(/\n$/, '');
        if (token.info.trim() === 'diff') return diffLines(terminal, code).map((line) => `    ${line}`);
        return code.split('\n').map((line) => `    ${terminal.paint('green', line)}`);
      }
      case 'blockquote_open':
        return this.blocks(children, width - 2).map((line) => `${terminal.paint('dim', '│')} ${line}`);
      case 'bullet_list_open':
      case 'ordered_list_open':
        return children.flatMap((item, index) => {
          const marker = token.tag === 'ol' ? `${Number(token.attrGet('start') ?? 1) + index}. ` : '• ';
          const lines = this.blocks(item.children, width - marker.length);
          return hang(terminal.paint('dim', marker), lines.length > 0 ? lines : ['']);
        });
      case 'table_open':
        return this.#table(children, width);
      case 'hr':
        return [terminal.paint('dim', '─'.repeat(width))];
      default:
        return wrap(this.#inline(children), width);
    }
  }

  #inline([block]: Block[], outer: Style[] = []): string {
    const depths = new Map(outer.map((style) => [style, 1]));
    const painted = (text: string, ...more: Style[]): string => {
      const styles = [...depths].flatMap(([style, depth]) => (depth > 0 ? style : [])).concat(more);
      // Word by word, so that no style runs on into the margin when the line is wrapped.
      return inertText(text).replace(/\S+/g, (word) =>
        styles.reduce((inner, style) => this.#terminal.paint(style, inner), word),
      );
    };
    let address = '';
    const parts = (block?.token.children ?? []).map((token) => {
      const style = INLINE_STYLES[token.tag];
      if (style) depths.set(style, (depths.get(style) ?? 0) + token.nesting);
      if (token.type === 'link_open') address = token.markup === 'autolink' ? '' : ` (${token.attrGet('href')})`;
      if (token.type === 'link_close') return painted(address, 'dim');
      if (token.type === 'image') return painted(`[image: ${token.content}] (${token.attrGet('src')})`, 'dim');
      if (token.type.endsWith('break')) return '\n';
      if (token.type !== 'code_inline') return painted(token.content);
      return this.#terminal.hasColour ? painted(token.content, 'cyan') : painted(`\`${token.content}\``);
    });
    return parts.join('');
  }

  /** Cells wrap, since a table in an answer often holds sentences. With no room for that, each row becomes a list. */
  #table(sections: Block[], room: number): string[] {
    const [head = [], ...body] = sections
      .flatMap(({ children }) => children)
      .map((row) =>
        row.children.map(({ token, children }) => this.#inline(children, token.tag === 'th' ? ['bold'] : [])),
      );
    const natural = head.map((_, column) =>
      [head, ...body].reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 1),
    );
    let cap = room;
    while (cap >= NARROWEST_CELL && natural.reduce((sum, width) => sum + Math.min(width, cap) + 2, -2) > room) cap--;
    const rows = [head, ...body].map((row) => row.map((cell) => wrap(cell, cap)));
    const widths = head.map((_, column) =>
      rows.flatMap((row) => row[column] ?? []).reduce((most, line) => Math.max(most, widthOf(line)), 1),
    );
    if (cap < NARROWEST_CELL || widths.reduce((sum, width) => sum + width + 2, -2) > room) {
      const listed = (row: string[]): string[] =>
        row.flatMap((cell, column) => wrap(`${head[column]}: ${cell}`, room - 2));
      return body.flatMap((row) => hang(this.#terminal.paint('dim', '• '), listed(row)));
    }

    const rule = this.#terminal.paint('dim', widths.map((width) => '─'.repeat(width)).join('  '));
    return rows.flatMap((cells, index) => {
      const lines = Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) =>
        cells.map((cell, column) => pad(cell[line] ?? '', widths[column] ?? 0)).join('  '),
      );
      return lines.map((line) => line.trimEnd()).concat(index === 0 ? rule : []);
    });
  }
}
