import { openMemory } from '../../capture/open.ts';
import type { Environment } from '../../memory/environment.ts';
import { counted, oneLine } from '../../memory/text.ts';
import { DAY_MS } from '../../memory/time.ts';
import { loggedFaults, logPath } from '../../store/log.ts';
import { spooledFiles, spoolFolder } from '../../store/spool.ts';
import { type Finding, RUN_FIX } from './finding.ts';

const RECENT_DAYS = 7;
const ERRORS_SHOWN = 5;

export function checkSpool(environment: Environment): Finding[] {
  const { home } = environment;
  const [waiting, unreadable] = [spooledFiles(home).length, spooledFiles(home, 'unreadable').length];
  const findings: Finding[] = [];
  if (waiting > 0) {
    const summary = `Waiting to be stored: the events of ${counted(waiting, 'hook call')}.`;
    const fix = (): void => openMemory(environment).store.close();
    findings.push({ check: 'spool', status: 'warning', summary, remedy: RUN_FIX, fix });
  }
  if (unreadable > 0) {
    const summary = `${counted(unreadable, 'file')} in ${spoolFolder(home)} could not be read.`;
    const remedy = 'Run `jotkeep import` to take those events from the transcripts, then delete the .unreadable files.';
    findings.push({ check: 'spool', status: 'warning', summary, remedy });
  }
  return findings.length > 0 ? findings : [{ check: 'spool', status: 'ok', summary: 'Nothing is waiting.' }];
}

/** Never a fault: whatever is still wrong, the other checks find by trying it. */
export function checkErrors(home: string): Finding[] {
  const since = new Date(Date.now() - RECENT_DAYS * DAY_MS).toISOString();
  const recent = loggedFaults(home).filter(({ at }) => at >= since);
  const period = `in the last ${RECENT_DAYS} days`;
  if (recent.length === 0) return [{ check: 'errors', status: 'ok', summary: `None ${period}.` }];

  const kinds = new Map<string, { count: number; at: string }>();
  for (const { at, during, message } of recent.toReversed()) {
    const text = oneLine(`${during}: ${message}`, 300);
    const kind = kinds.get(text) ?? { count: 0, at };
    kinds.set(text, { ...kind, count: kind.count + 1 });
  }
  return [
    {
      check: 'errors',
      status: 'warning',
      summary: `Hooks logged ${counted(recent.length, 'error')} ${period}. The latest:`,
      details: [...kinds]
        .slice(0, ERRORS_SHOWN)
        .map(([text, { count, at }]) => `${text} (${counted(count, 'time')}, last at ${at})`),
      remedy: `\`jotkeep import\` picks up whatever they missed. The whole log is ${logPath(home)}.`,
    },
  ];
}
