import type { VNode } from 'preact';
import { Cell, useCell } from '../cell.ts';

const SHORTEST_MS = 2500;
const MS_PER_CHARACTER = 40;

const message = new Cell('');
let timer: number | undefined;

export function announce(text: string): void {
  message.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (message.value = ''), SHORTEST_MS + text.length * MS_PER_CHARACTER);
}

export function copy(text: string, what: string): void {
  navigator.clipboard.writeText(text).then(
    () => announce(`${what} copied`),
    () => announce('The browser did not allow copying.'),
  );
}

export function Toast(): VNode {
  const text = useCell(message);
  return (
    <div class="toast" role="status">
      {text && <p>{text}</p>}
    </div>
  );
}
