import { accessSync, constants, existsSync } from 'node:fs';
import { sep } from 'node:path';
import type { Environment } from '../../memory/environment.ts';
import { HOST_NAMES, type HostName } from '../../memory/records.ts';
import { readSettings } from '../../memory/settings-file.ts';
import { isPausedNow } from '../../store/pauses.ts';
import { checkErrors, checkSpool } from './backlog.ts';
import { attempt, type Finding, faultOf } from './finding.ts';
import { checkGaps } from './gaps.ts';
import { checkHost, wiringOf } from './hosts.ts';
import { checkProgram } from './program.ts';
import { checkSetAside, checkStore } from './store.ts';

export interface Report {
  healthy: boolean;
  findings: Finding[];
  /** What was put right, as it was found before. */
  fixed: Finding[];
}

/** One fix can uncover the next, as a new store does the gaps in it. */
const ROUNDS_OF_FIXES = 3;

export async function runDoctor(environment: Environment, options: { fix?: boolean }): Promise<Report> {
  let findings = examine(environment);
  const treated: Finding[] = [];
  const failures: Finding[] = [];
  const isAmong = (all: Finding[], { summary }: Finding): boolean => all.some((other) => other.summary === summary);

  for (let round = 0; options.fix && round < ROUNDS_OF_FIXES; round++) {
    const fixable = findings.filter((finding) => finding.fix && !isAmong(treated, finding));
    if (fixable.length === 0) break;
    for (const finding of fixable) {
      treated.push(finding);
      try {
        await finding.fix?.();
      } catch (error) {
        failures.push(faultOf(finding.check, error));
      }
    }
    findings = examine(environment);
  }

  findings.push(...failures.filter((failure) => !isAmong(findings, failure)));
  const healthy = findings.every(({ status }) => status !== 'fault');
  return {
    healthy,
    findings,
    fixed: treated.filter(({ check }) => !findings.some((left) => left.check === check && left.fix)),
  };
}

function examine(environment: Environment): Finding[] {
  const { home } = environment;
  // Every other check would only repeat this fault.
  const unusable = attempt('folder', () => {
    if (existsSync(home)) accessSync(home + sep, constants.R_OK | constants.W_OK | constants.X_OK);
    return [];
  });
  if (unusable.length > 0) return unusable;

  const wired: HostName[] = [];
  const installed: HostName[] = [];
  const hosts = HOST_NAMES.flatMap((host) =>
    attempt(host, () => {
      const wiring = wiringOf(environment, host);
      if (wiring === null) return [];
      if (wiring !== 'elsewhere') wired.push(host);
      if (wiring === 'install') installed.push(host);
      return checkHost(environment, host, wiring);
    }),
  );
  const settings = attempt('settings', () => checkSettings(home));
  const setAside = attempt('store', () => checkSetAside(home));
  const store = attempt('store', () => checkStore(home));
  const canCompare = wired.length > 0 && [...settings, ...store].every(({ status }) => status !== 'fault');

  return [
    ...(hosts.length > 0 ? hosts : [notInstalled()]),
    ...(installed.length > 0 ? attempt('program', () => checkProgram(environment, installed)) : []),
    ...settings,
    ...store,
    ...setAside,
    ...attempt('spool', () => checkSpool(environment)),
    ...(canCompare ? attempt('gaps', () => checkGaps(environment, wired)) : []),
    ...attempt('errors', () => checkErrors(home)),
  ];
}

function notInstalled(): Finding {
  const remedy = 'Run `jotkeep install`, with `--host codex` or `--host gemini` for those.';
  return { check: 'hosts', status: 'fault', summary: 'jotkeep is not installed in any host.', remedy };
}

function checkSettings(home: string): Finding[] {
  readSettings(home);
  return isPausedNow(home)
    ? [{ check: 'settings', status: 'warning', summary: 'Capture is paused.', remedy: 'Run `jotkeep resume`.' }]
    : [{ check: 'settings', status: 'ok', summary: 'Valid.' }];
}
