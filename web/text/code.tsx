import type { ComponentChild, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Action } from '../parts/controls.tsx';
import { copy } from '../parts/toast.tsx';
import { highlightLines, type Piece } from './highlight.ts';

export function coloured(pieces: Piece[]): ComponentChild[] {
  return pieces.map(({ text, scope }) => (scope ? <span class={scope}>{text}</span> : text));
}

export function Code({ code, language = '', plain }: { code: string; language?: string; plain?: boolean }): VNode {
  const lines = useMemo(
    () => (plain ? code : highlightLines(code, language).map((line, index) => [index > 0 && '\n', ...coloured(line)])),
    [code, language, plain],
  );
  return (
    <div class="code">
      <pre>
        <code>{lines}</code>
      </pre>
      <Action icon="copy" name="Copy code" onClick={() => copy(code, 'Code')} />
    </div>
  );
}

/** A command and what it printed, either of which may be missing. */
export function Output({ command, text }: { command?: string; text?: string }): VNode | null {
  if (!command && !text) return null;
  return (
    <div class="output">
      {command && <pre class="command">{command}</pre>}
      {text && <pre>{text}</pre>}
    </div>
  );
}
