import Parser, { type MarkdownIt, type Token } from 'markdown-it';
import { countWords } from './words.ts';

/** A run of prose. An `item` is the text of a list item, and a `cell` that of a table's cell. */
export interface Block {
  kind: 'heading' | 'paragraph' | 'item' | 'cell';
  text: string;
  /** A heading's level, and 0 for the rest. */
  level: number;
  quoted: boolean;
}

/** What a text is made of, read as Markdown. */
export interface Outline {
  /** Everything outside code blocks, in order. */
  blocks: Block[];
  fences: number;
  tables: number;
  items: number;
  /** Code included. */
  words: number;
  endsInCode: boolean;
}

/** Every signal is at its top long before this, and a hostile text must not cost more than an honest one. */
const READ_LENGTH = 100_000;
const BLOCK_RULES = ['blockquote', 'code', 'fence', 'heading', 'hr', 'lheading', 'list', 'table'];
const BLOCK_MARK = /^[ \t]*(?:[-+_=#>]|\*(?!\*[^*\s])|\d+[.)]|```|~~~)|^(?: {4}| *\t)|\|/m;

let parser: MarkdownIt | undefined;

export function outlineOf(whole: string): Outline {
  const text = squeeze(whole).slice(0, READ_LENGTH);
  const outline: Outline = { blocks: [], fences: 0, tables: 0, items: 0, words: countWords(text), endsInCode: false };
  if (BLOCK_MARK.test(text)) return withTokens(outline, tokensOf(text));
  // Most texts are a few plain sentences, and loading the parser would be most of what they cost.
  const paragraphs = text.split(/\n[ \t]*\n/).map((paragraph) => paragraph.trim());
  const blocks = paragraphs
    .filter(Boolean)
    .map((text): Block => ({ kind: 'paragraph', text, level: 0, quoted: false }));
  return { ...outline, blocks };
}

/** Shortens runs of white space that are too long to mean anything in Markdown. */
function squeeze(text: string): string {
  return text
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/(?<!\s)\s{65,}/g, shortRun);
}

function shortRun(run: string): string {
  const lastBreak = run.lastIndexOf('\n');
  const breaks = lastBreak < 0 ? '' : run.indexOf('\n') < lastBreak ? '\n\n' : '\n';
  return breaks + run.slice(lastBreak + 1, lastBreak + 65);
}

function tokensOf(text: string): Token[] {
  parser ??= new Parser('zero').enable(BLOCK_RULES);
  const tokens: Token[] = [];
  parser.block.parse(text, parser, {}, tokens);
  return tokens;
}

function withTokens(outline: Outline, tokens: Token[]): Outline {
  let quotes = 0;
  tokens.forEach((token, index) => {
    if (token.type === 'fence') outline.fences++;
    else if (token.type === 'table_open') outline.tables++;
    else if (token.type === 'list_item_open') outline.items++;
    else if (token.tag === 'blockquote') quotes += token.nesting;
    if (token.tag === 'code') outline.endsInCode = true;
    if (token.type !== 'inline') return;
    const tag = tokens[index - 1]?.tag ?? 'p';
    const level = /^h\d/.test(tag) ? Number(tag[1]) : 0;
    const isItem = tokens[index - 2]?.type === 'list_item_open';
    const kind = level > 0 ? 'heading' : tag !== 'p' ? 'cell' : isItem ? 'item' : 'paragraph';
    outline.blocks.push({ kind, text: token.content, level, quoted: quotes > 0 });
    outline.endsInCode = false;
  });
  return outline;
}
