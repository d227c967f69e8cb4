/** Markdown as elements. The parser's tokens are turned into a fixed set of them, and no HTML is ever parsed. */

import markdownIt, { type Token } from 'markdown-it';
import { type ComponentChild, h, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Icon } from '../parts/icon.tsx';
import { Code } from './code.tsx';

/** What follows this much of a text is shown as it is, which costs next to nothing. */
const LONGEST_RENDERED = 100_000;
/** Of code in one text. Past it, blocks are left without colour. */
const MOST_HIGHLIGHTED = 40_000;
/** The parser drops blocks that are nested much deeper, and rendering is recursive, so such a text is shown as it is. */
const DEEPEST = 40;
/** So is one with more blocks than this: a table's missing cells are filled in, and a few lines can make very many. */
const MOST_TOKENS = 30_000;

const parser = markdownIt({ html: false, linkify: true, breaks: true });
// Without this, every file name that ends in .md or .py would be a link to another country's domain.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// Any target is read as a link, so that its brackets go. `linkTo` decides whether it can be followed.
parser.validateLink = (): boolean => true;

interface Budget {
  highlighting: number;
}

/** A heading that opens the text is left out if it only repeats `title`, which stands above it. */
export function Markdown({ text, title }: { text: string; title?: string }): VNode {
  return useMemo(() => {
    const end = text.length > LONGEST_RENDERED ? text.lastIndexOf('\n', LONGEST_RENDERED) + 1 : text.length;
    const start = text.slice(0, end);
    const tokens = parser.parse(start, {});
    if (tokens[0]?.type === 'heading_open' && tokens[1]?.content === title) tokens.splice(0, 3);
    return (
      <div class="markdown">
        {tokens.length > MOST_TOKENS || tokens.some(isTooDeep) ? (
          <p class="verbatim">{start}</p>
        ) : (
          elementsOf(tokens, { highlighting: MOST_HIGHLIGHTED })
        )}
        {end < text.length && <Remainder text={text.slice(end)} />}
      </div>
    );
  }, [text, title]);
}

function isTooDeep({ level, children }: Token): boolean {
  return level > DEEPEST || (children ?? []).some(isTooDeep);
}

/** The browser lays out nothing of a closed `details`. */
function Remainder({ text }: { text: string }): VNode {
  return (
    <details>
      <summary>This is very long. Show the rest as plain text</summary>
      <p class="verbatim">{text}</p>
    </details>
  );
}

function elementsOf(tokens: Token[], budget: Budget): ComponentChild[] {
  const root: ComponentChild[] = [];
  const open: { token: Token; children: ComponentChild[] }[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      open.push({ token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? open.pop() : undefined;
    const siblings = open.at(-1)?.children ?? root;
    siblings.push(closed ? containerOf(closed.token, closed.children) : leafOf(token, budget));
  }
  return root;
}

function containerOf(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return children;
  switch (token.type) {
    case 'link_open':
      return linkTo(String(token.attrGet('href')), children);
    case 'heading_open': {
      // The page's own title is its first heading.
      const level = Number(token.tag.slice(1));
      return h(`h${Math.min(level + 1, 6)}`, { class: `level-${level}`, dir: 'auto' }, children);
    }
    case 'ordered_list_open':
      return <ol start={Number(token.attrGet('start') ?? 1)}>{children}</ol>;
    case 'table_open':
      return (
        <div class="table">
          <table>{children}</table>
        </div>
      );
    case 'th_open':
    case 'td_open':
      return h(token.tag, { class: String(token.attrGet('style') ?? '').replace('text-align:', 'align-') }, children);
    case 'paragraph_open':
      return <p dir="auto">{children}</p>;
    default:
      return h(token.tag, null, children);
  }
}

function leafOf(token: Token, budget: Budget): ComponentChild {
  const { type, content } = token;
  switch (type) {
    case 'inline':
      return inlineOf(token, budget);
    case 'fence':
    case 'code_block': {
      const [code, language] = [content.replace(/\n$/, ''), token.info.trim().split(/\s/)[0]];
      budget.highlighting -= code.length;
      return <Code code={code} language={language} plain={budget.highlighting < 0} />;
    }
    case 'code_inline':
      return <code>{content}</code>;
    case 'image':
      // Loading it would tell its server that the answer is being read.
      return linkTo(String(token.attrGet('src')), [`Image: ${content || 'untitled'}`]);
    case 'softbreak':
    case 'hardbreak':
      return <br />;
    case 'hr':
      return <hr />;
    default:
      return content;
  }
}

function inlineOf({ children, level }: Token, budget: Budget): ComponentChild[] {
  const [first, ...rest] = elementsOf(children ?? [], budget);
  const box = level > 1 && typeof first === 'string' ? /^\[([ xX])\] (.*)/s.exec(first) : null;
  if (!box) return [first, ...rest];
  const isDone = box[1] !== ' ';
  const mark = (
    <span class={isDone ? 'box good' : 'box plain'} role="img" aria-label={isDone ? 'done' : 'to do'}>
      <Icon name={isDone ? 'passed' : 'pending'} />
    </span>
  );
  return [mark, box[2], ...rest];
}

/** Only a link to the web or to mail can be followed. Any other is mostly a path in the project, and stays text. */
function linkTo(target: string, children: ComponentChild[]): VNode {
  if (!/^(?:https?:\/\/|mailto:)/i.test(target)) return <span title={target}>{children}</span>;
  return (
    <a href={target} title={target} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
