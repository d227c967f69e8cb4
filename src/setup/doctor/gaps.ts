import { existsSync, statSync } from 'node:fs';
import { findHistoryFiles } from '../../capture/history-files.ts';
import { importHistory } from '../../capture/import.ts';
import { Intake } from '../../capture/intake.ts';
import type { Memory } from '../../capture/memory.ts';
import { openMemory } from '../../capture/open.ts';
import { hostOfRow, isFullyRead, readTranscript, recognise } from '../../capture/transcript.ts';
import { hostNamed } from '../../hosts/registry.ts';
import type { Environment } from '../../memory/environment.ts';
import { sessionRecordId } from '../../memory/ids.ts';
import type { HostName } from '../../memory/records.ts';
import { readSettings } from '../../memory/settings-file.ts';
import { counted } from '../../memory/text.ts';
import { getCursor, watchedTranscripts } from '../../store/cursors.ts';
import { readTextIfPresent } from '../../store/files.ts';
import { openStore } from '../../store/open.ts';
import { isForgotten } from '../../store/records.ts';
import { getStep } from '../../store/steps.ts';
import { installedAtPath } from '../layout.ts';
import { type Finding, RUN_FIX } from './finding.ts';

/** A session whose hooks are running and that wrote this lately is taken to be in the middle of a turn. */
const LIVE_MS = 10 * 60 * 1000;
const PATHS_SHOWN = 3;

/** Transcripts that hold something which the store does not. Those from before `install` are the user's to import. */
export function checkGaps(environment: Environment, hosts: HostName[]): Finding[] {
  const { home } = environment;
  const memory = { environment, settings: readSettings(home), store: openStore(home) };
  const [missed, earlier]: [string[], string[]] = [[], []];
  try {
    for (const host of hosts) {
      const installedAt = Date.parse(readTextIfPresent(installedAtPath(home, host)) ?? '');
      for (const path of gapsOf(memory, host)) (statSync(path).mtimeMs > installedAt ? missed : earlier).push(path);
    }
  } finally {
    memory.store.close();
  }

  const findings: Finding[] = [];
  if (missed.length > 0) {
    const summary = `The hooks missed events in ${counted(missed.length, 'transcript')}.`;
    const details = missed.slice(-PATHS_SHOWN);
    findings.push({
      check: 'gaps',
      status: 'fault',
      summary,
      details,
      remedy: RUN_FIX,
      fix: () => fill(environment, missed),
    });
  }
  if (earlier.length > 0) {
    const summary = `Not imported: ${counted(earlier.length, 'earlier transcript')}.`;
    const remedy = 'Run `jotkeep import` if you want them. Claude Code deletes its own after 30 days.';
    findings.push({ check: 'gaps', status: 'warning', summary, remedy });
  }
  return findings.length > 0
    ? findings
    : [{ check: 'gaps', status: 'ok', summary: 'The store has all that the transcripts hold.' }];
}

function gapsOf(memory: Memory, host: HostName): string[] {
  const { store, settings, environment } = memory;
  const folder = hostNamed(host).historyFolder(environment);
  if (!existsSync(folder)) return [];
  const intake = new Intake(settings, environment);
  // Without its extension, a session's path is also the start of its subagents'.
  const watched = watchedTranscripts(store).map(({ path }) => path.replace(/\.jsonl?$/, ''));
  const isLive = (path: string): boolean =>
    Date.now() - statSync(path).mtimeMs < LIVE_MS && watched.some((session) => path.startsWith(session));
  const paths = findHistoryFiles([folder], environment.cwd).map(({ path }) => path);
  return paths.filter((path) => !isLive(path) && hasGap(memory, intake, path));
}

/** A file's size does not tell, because hosts go on adding bookkeeping rows after a session's last hook. */
function hasGap({ store }: Memory, intake: Intake, path: string): boolean {
  const cursor = getCursor(store, path);
  const host = isFullyRead(cursor, statSync(path)) ? undefined : recognise(path, hostOfRow);
  if (!host) return false;
  for (const { entries } of readTranscript(intake, { path, host, cursor, partSize: 1 })) {
    for (const { step } of entries) {
      const { sessionId, kind, subject, moment } = step;
      if (getStep(store, sessionId, kind, subject, moment)) continue;
      if (!isForgotten(store, subject) && !isForgotten(store, sessionRecordId(sessionId))) return true;
    }
  }
  return false;
}

async function fill(environment: Environment, paths: string[]): Promise<void> {
  const memory = openMemory(environment);
  try {
    await importHistory(memory, paths);
  } finally {
    memory.store.close();
  }
}
