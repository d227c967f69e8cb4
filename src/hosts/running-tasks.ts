import type { ReaderState } from './host.ts';

const PREFIX = 'task:';
const REMEMBERED = 50;

/** Which call started each recent background command. Its end may name only the task, and come turns later. */
export class RunningTasks {
  private readonly calls = new Map<string, string>();

  constructor(state: ReaderState | null) {
    for (const [key, callId] of Object.entries(state ?? {})) {
      if (key.startsWith(PREFIX)) this.calls.set(key, String(callId));
    }
  }

  add(taskId: string, callId: string): void {
    this.calls.set(PREFIX + taskId, callId);
    const [oldest] = this.calls.keys();
    if (oldest && this.calls.size > REMEMBERED) this.calls.delete(oldest);
  }

  readonly callOf = (taskId: string): string | undefined => this.calls.get(PREFIX + taskId);

  state(): ReaderState {
    return Object.fromEntries(this.calls);
  }
}
