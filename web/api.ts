import { useLayoutEffect, useState } from 'preact/hooks';
import type { Refusal } from '../src/viewer/shapes.ts';
import { Cell, useCell } from './cell.ts';

const UNREACHABLE: Refusal = {
  message: 'The viewer has stopped.',
  remedy: 'Run `jotkeep ui` again, and open the address that it prints.',
};

const revision = new Cell(0);

type Answer<Data> = { data: Data; refusal?: undefined } | { data?: undefined; refusal: Refusal };

/** Everything on the page asks for its data again. */
export function refresh(): void {
  revision.value++;
}

/** Moves the key out of the address, so that links are safe to pass on, and into storage, which only this port can read. */
export function adoptKey(): void {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  if (!key) return;
  localStorage.setItem('key', encodeURIComponent(key));
  history.replaceState(null, '', location.pathname + location.search);
  refresh();
}

export async function ask<Data>(path: string, init: RequestInit = {}): Promise<Answer<Data>> {
  try {
    const headers = { Authorization: `Bearer ${localStorage.getItem('key')}` };
    const response = await fetch(`/api/${path}`, { ...init, headers });
    return response.ok ? { data: await response.json() } : { refusal: await response.json() };
  } catch {
    return { refusal: UNREACHABLE };
  }
}

/** The last answer stays until the next has come, so that nothing flickers. `current` tells which of the two it is. */
export function useApi<Data>(path: string): Partial<Answer<Data>> & { current: boolean } {
  const [state, setState] = useState<{ path: string; answer: Answer<Data> }>();
  const wanted = useCell(revision);
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    void ask<Data>(path, { signal }).then((answer) => signal.aborted || setState({ path, answer }));
    return () => controller.abort();
  }, [path, wanted]);
  return { ...state?.answer, current: state?.path === path };
}
