import type { Finding } from '../../memory/steps.ts';
import { decisionFindings } from './finding.ts';
import { statedChoices } from './stated.ts';

/** The choices that the assistant says it has made, and why. Advice and proposals are not yet decisions. */
export function decisionsInResponse(text: string): Finding[] {
  return decisionFindings(statedChoices(text, 'response'));
}
