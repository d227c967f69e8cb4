/** Faults that would otherwise be silent. Each is said at one session start, and again only if it goes and returns. */

import { basename, join } from 'node:path';
import type { Environment } from '../memory/environment.ts';
import { messageOf } from '../memory/errors.ts';
import { idOf } from '../memory/ids.ts';
import type { HostName } from '../memory/records.ts';
import { plainText } from '../memory/text.ts';
import { installationFault } from '../setup/fault.ts';
import { readTextIfPresent, replaceFile } from '../store/files.ts';
import { logFault } from '../store/log.ts';
import { damagedStores, damageNotice } from '../store/open.ts';
import { spooledFiles } from '../store/spool.ts';
import { isSqliteFault } from '../store/sqlite.ts';

/** A lock is a fault only once events have waited this long behind it. */
const BACKLOG_MS = 10 * 60 * 1000;

export interface Condition {
  storeFault?: unknown;
  /** Why nothing is being captured. That is worth saying at every start. */
  idleBecause?: string;
}

export function alertAtStart(
  host: HostName,
  environment: Environment,
  { storeFault, idleBecause }: Condition,
): string | undefined {
  const { home } = environment;
  const faults = [
    installationFault(environment, host),
    describeStoreFault(home, storeFault),
    ...damagedStores(home).map(damageNotice),
  ];
  const lines = notYetSaid(
    home,
    host,
    faults.filter((fault) => fault !== null),
  );
  if (idleBecause) lines.push(idleBecause);
  return lines.length > 0 ? plainText(lines.map((line) => `jotkeep: ${line}`).join('\n')) : undefined;
}

function describeStoreFault(home: string, fault: unknown): string | null {
  if (fault === undefined || isSqliteFault(fault, 'damaged')) return null;
  if (isSqliteFault(fault, 'busy')) {
    const [oldest] = spooledFiles(home);
    if (!oldest || Date.now() - Number.parseInt(basename(oldest), 10) < BACKLOG_MS) return null;
  }
  return `Memory cannot be written. ${messageOf(fault)}`;
}

function notYetSaid(home: string, host: HostName, faults: string[]): string[] {
  const path = join(home, `alerts-said.${host}`);
  let said = '';
  try {
    said = readTextIfPresent(path) ?? '';
    const current = faults.map((fault) => idOf(fault)).join('\n');
    if (current !== said) replaceFile(path, current);
  } catch (error) {
    logFault(home, 'noting an alert', error);
  }
  return faults.filter((fault) => !said.includes(idOf(fault)));
}
