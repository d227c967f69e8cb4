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

/** Turns a check that could not be made into its finding, so that the others still are. */
export async function attempt(check: string, examine: () => Finding[] | Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await examine();
  } catch (error) {
    if (error instanceof UserError) return [{ check, status: 'fault', summary: error.message, remedy: error.remedy }];
    const remedy = 'Check that the disk has room, and that these files are yours to read and write.';
    return [{ check, status: 'fault', summary: messageOf(error), remedy }];
  }
}
