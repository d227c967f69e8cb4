import { getSystemErrorMap } from 'node:util';
import { messageOf, UserError } from '../memory/errors.ts';
import { explainStoreFault } from '../store/open.ts';

const REMEDIES: Record<string, string> = {
  EACCES: 'Check its owner and its permissions.',
  EPERM: 'Check its owner and its permissions.',
  ENOENT: 'Check the path.',
  ENOTDIR: 'Check the path.',
  EISDIR: 'Give a file.',
  ENOSPC: 'Make room on the disk, and try again.',
  EDQUOT: 'Make room on the disk, and try again.',
  EROFS: 'Choose a place that can be written.',
};

/** Any error as a cause and a remedy. */
export function explainFault(error: unknown, home: string): UserError {
  return (
    explainStoreFault(error, home) ??
    explainSystemFault(error) ??
    new UserError(
      `Something unexpected went wrong: ${messageOf(error)}`,
      'Run `jotkeep doctor`. If it finds nothing, this is a bug: JOTKEEP_DEBUG=1 shows where, for a report.',
    )
  );
}

function explainSystemFault(error: unknown): UserError | null {
  if (!(error instanceof Error)) return null;
  const { errno, path } = error as NodeJS.ErrnoException;
  const known = errno === undefined ? undefined : getSystemErrorMap().get(errno);
  if (!known) return null;
  const [code, words] = known;
  return new UserError(
    `${path ?? 'The system refused'}: ${words}.`,
    REMEDIES[code] ?? 'Put that right, and try again.',
  );
}
