/** A job is one command of a run, described so that a later run can be compared with it. `Run.scope` holds them. */

import type { Run } from '../../memory/records.ts';
import type { CheckKind } from '../checks/runners.ts';

/** Which of a project's tests or files a check looked at. */
export interface Reach {
  /** Folders and files, relative to the project, whose root is ''. A folder without its subfolders ends in `/*`. */
  targets: string[];
  /** The pattern that test names had to match. */
  filter?: string;
  /** Build tags and suites without which some tests do not run. `*` is all of them. */
  adds: string[];
  /** Markers and suites that leave other tests out. */
  limits: string[];
  /** The system that it built for, if it chose one. */
  platform?: string;
}

export interface Job {
  /** As typed, so that it can be offered as the command that worked. */
  text: string;
  /** The names it goes by: a task and the runners under it. The first is its own. */
  tools: string[];
  /** Absent when the call does not show how it went. */
  passed?: boolean;
  /** On a check. */
  kind?: CheckKind;
  reach?: Reach;
  /** On a check that passed only in that a search of its output found nothing: what was searched for. */
  sought?: string;
  /** A digest of the last line printed, on a failed job and on one that passed only in that it showed no error. */
  ending?: string;
  /** The words of its arguments, on anything but a check. */
  words?: string[];
  /** Whether it changes what later commands run on, as an installation does. */
  prepares?: boolean;
  /** On a failed job: see `Cause`. */
  symptoms?: string[];
  /** On a failed job: the files and packages in which it failed. */
  places?: string[];
}

const MAX_JOBS = 12;

export function runOf(command: string, jobs: Job[], succeeded: boolean): Run {
  const kept = jobs.toSorted((a, b) => Number(b.passed === false) - Number(a.passed === false)).slice(0, MAX_JOBS);
  const families = new Set(kept.flatMap(({ tools, kind }) => (kind ? [kind, ...tools] : tools)));
  return { command, families: [...families], scope: kept.map((job) => JSON.stringify(job)), succeeded };
}

export function jobsOf(run: Run | undefined): Job[] {
  return run?.scope.map((entry) => JSON.parse(entry) as Job) ?? [];
}

export function failedJob(run: Run | undefined): Job | undefined {
  return jobsOf(run).find(({ passed }) => passed === false);
}

export function wordsOf(text: string): string[] {
  return [...new Set(text.slice(0, 2000).match(/[\w\u00c0-\uffff]+/g))].slice(0, 60);
}
