import type { ComponentChild, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { changedSpans } from './changes.ts';
import { coloured } from './code.tsx';
import { highlightLines, languageOfFile, type Piece } from './highlight.ts';

interface FileDiff {
  path: string | undefined;
  lines: string[];
}

const ELEMENTS: Record<string, 'ins' | 'del'> = { '+': 'ins', '-': 'del' };
const IS_GAP = /^(?:@@|…)$/;

/** A stored excerpt: `@@ path` opens each file where there are several, and `@@` or `…` stands for lines left out. */
export function Diff({ text, files }: { text: string; files: string[] }): VNode {
  const shown = useMemo(() => filesIn(text, files[0]).map((file) => <FileChange {...file} />), [text, files[0]]);
  return <>{shown}</>;
}

function filesIn(text: string, firstPath: string | undefined): FileDiff[] {
  const files: FileDiff[] = [{ path: firstPath, lines: [] }];
  for (const line of text.split('\n')) {
    if (line.startsWith('@@ ')) files.push({ path: line.slice(3), lines: [] });
    else files.at(-1)?.lines.push(line);
  }
  return files.filter(({ lines }) => lines.length > 0);
}

function FileChange({ path, lines }: FileDiff): VNode {
  const shown = lines[0] === '@@' ? lines.slice(1) : lines;
  const code = withoutIndent(shown.map((line) => (IS_GAP.test(line) ? '' : line.replace(/^[-+ ]/, ''))));
  const changes = changedSpans(shown.map((line) => line.charAt(0) || ' ').join(''), code);
  return (
    <figure class="diff">
      {path && <figcaption>{path}</figcaption>}
      <pre>
        {shown.map((line, index) => {
          if (IS_GAP.test(line)) return <span class="gap">⋯</span>;
          const Line = ELEMENTS[line.charAt(0)] ?? 'span';
          // An excerpt can begin inside a comment or a string, so each line is read by itself.
          const [pieces = []] = highlightLines(code[index] ?? '', languageOfFile(path));
          const change = changes.get(index);
          return <Line>{change ? withMark(pieces, ...change) : coloured(pieces)}</Line>;
        })}
      </pre>
    </figure>
  );
}

/** Code from deep inside a file would leave the left of the excerpt empty. */
function withoutIndent(lines: string[]): string[] {
  const indents = lines.filter((line) => line.trim() && line !== '…').map((line) => line.search(/\S/));
  const shared = Math.min(...indents);
  return lines.map((line) => (line === '…' ? line : line.slice(shared)));
}

function withMark(pieces: Piece[], start: number, end: number): ComponentChild[] {
  const between = (from: number, to: number): ComponentChild[] => {
    let passed = 0;
    const cut = pieces.map(({ text, scope }) => {
      const piece = { scope, text: text.slice(Math.max(0, from - passed), Math.max(0, to - passed)) };
      passed += text.length;
      return piece;
    });
    return coloured(cut.filter(({ text }) => text));
  };
  return [between(0, start), <mark>{between(start, end)}</mark>, between(end, Infinity)];
}
