import type { CheckResult } from '../../memory/records.ts';
import type { Finding } from '../../memory/steps.ts';
import { counted, oneLine } from '../../memory/text.ts';
import { TITLE_LENGTH } from '../bounds.ts';
import type { Reading } from './report.ts';
import type { Check, CheckKind } from './runners.ts';

interface CheckRun {
  check: Check;
  passed: boolean;
  /** The command that ran the check, as a title shows it. */
  label: string;
  /** The whole line. */
  command: string;
  rule: string;
  evidence: string;
}

const NAMES: Record<CheckKind, string> = { test: 'Tests', build: 'Build', types: 'Type check', lint: 'Lint' };

/** The error text is left to the failure, so that a search for it finds the fix and not every run. */
export function checkFinding(
  { check, passed, label, command, rule, evidence }: CheckRun,
  readings: Reading[],
): Finding {
  const reading = readings.find(({ format }) => format.kind === check.kind);
  const complaints = readings.find(({ problems }) => problems.length > 0)?.problems.length;
  const totals = check.kind === 'test' ? reading?.totals : undefined;
  const failingTests = passed ? [] : (reading?.failingTests ?? []);
  const failedCount = totals?.failed ?? (passed ? 0 : failingTests.length || (check.kind !== 'test' && complaints));
  const result: CheckResult = {
    kind: check.kind,
    runner: (check.task !== undefined && reading?.format.runner) || check.runner,
    ...(totals && { passed_count: totals.passed }),
    ...(totals || failedCount ? { failed_count: failedCount || 0 } : {}),
    failing_tests: failingTests,
  };
  const counts = countsOf(result);
  const suffix = counts && ` (${counts})`;
  const title = `${NAMES[check.kind]} ${passed ? 'passed' : 'failed'}: ${label}`;
  return {
    scope: 'call',
    key: 'check',
    content: {
      type: 'vr_check',
      title: oneLine(title, TITLE_LENGTH - suffix.length) + suffix,
      detail: `${command}\n${counts}`.trim(),
      files: [],
      rule: `check.${rule}`,
      evidence,
      passed,
      check: result,
      command,
    },
  };
}

function countsOf({ kind, passed_count: passed, failed_count: failed }: CheckResult): string {
  if (kind !== 'test') return failed ? counted(failed, 'problem') : '';
  return [failed && counted(failed, 'failed', 'failed'), passed && counted(passed, 'passed', 'passed')]
    .filter(Boolean)
    .join(', ');
}
