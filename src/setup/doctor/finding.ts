import { messageOf, UserError } from '../../memory/errors.ts';

export interface Finding {
  /** What was checked, such as `store` or `claude`. */
  check: string;
  /** A `fault` means that memory is being lost or cannot be used. A `warning` does not. */
  status: 'ok' | 'warning' | 'fault';
  summary: string;
  details?: string[];
  /** By hook event. Null is never. */
  last_success?: Record<string, string | null>;
  remedy?: string;
  /** Applies the remedy, where that loses nothing and overrides no choice of the user's. */
  fix?: () => unknown;
}

export const RUN_FIX: string = 'Run `jotkeep doctor --fix`.';

/** A check that cannot be made is a finding too, and the others go on. */
export function attempt(check: string, examine: () => Finding[]): Finding[] {
  try {
    return examine();
  } catch (error) {
    return [faultOf(check, error)];
  }
}

export function faultOf(check: string, error: unknown): Finding {
  if (error instanceof UserError) return { check, status: 'fault', summary: error.message, remedy: error.remedy };
  const remedy = 'Check that the disk has room, and that these files are yours to read and write.';
  return { check, status: 'fault', summary: messageOf(error), remedy };
}
