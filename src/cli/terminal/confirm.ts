import * as prompts from '@clack/prompts';
import type { Terminal } from './terminal.ts';

/** Whether someone is there to answer a question. */
export function canAsk(terminal: Terminal): boolean {
  return Boolean(process.stdin.isTTY) && terminal.isLive;
}

/** Asks a question that takes yes or no. An interrupt is a no. */
export async function confirm(message: string, initialValue: boolean): Promise<boolean> {
  return (await prompts.confirm({ message, initialValue, output: process.stderr, withGuide: false })) === true;
}
