import type { ObservationContent, Run } from '../../memory/records.ts';
import type { Step } from '../../memory/steps.ts';

export function resolves(failed: { run: Run; content: ObservationContent }, later: Step): boolean {
  return later.run?.succeeded === true && later.run.command === failed.run.command;
}
