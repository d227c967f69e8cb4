import type { CheckKind } from './runners.ts';

/**
 * How one tool's output reads. A format is recognised from the output alone, since `make test` may run anything.
 * Patterns are matched against single lines, trimmed, and without the prefix that a task runner puts before them.
 */
export interface Format {
  /** Empty where the output could be any tool's. */
  runner: string;
  kind: CheckKind;
  /** The patterns are tried only on output that holds one of these, which spares a hook from compiling them all. */
  cues: string[];
  /** Set where the output is too plain to be recognised unless the command names the runner. */
  onlyByName?: boolean;
  /** A line of totals, such as `2 failed, 7 passed` or `Failures: 2`. Those of all such lines are added up. */
  totals?: RegExp;
  passed?: RegExp;
  failed?: RegExp;
  /** A line for each passing test, counted where there are no totals. */
  passingTest?: RegExp;
  /** The first group that matches is the test's name. */
  failingTest?: RegExp;
  /** Finds, in the whole output, the names of groups of tests that are reported just as a test is. */
  suites?: RegExp;
  /** A line that says why a test failed, where the usual ones do not fit. Its first group, if any, is the reason. */
  reason?: RegExp;
  /** A line that ends what is printed about one test. */
  boundary?: RegExp;
  /** Whether the reason comes before the line that names the test. */
  reasonFirst?: boolean;
  /** Whether a test's log lines look just like its errors. */
  mixesLogs?: boolean;
  /** A compiler's or a linter's complaint, with the groups `message` and, if it is on that line, `file`. */
  problem?: RegExp;
  /** What the complaint is, where the tool prints only the file's name. */
  message?: string;
  /** A line just below that completes the message. */
  continues?: RegExp;
  /** Where a complaint's file is, when it is not on its line. */
  fileIs?: 'above' | 'below';
}
