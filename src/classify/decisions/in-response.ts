import type { Finding } from '../../memory/steps.ts';
import { oneLine } from '../../memory/text.ts';

export function decisionsInResponse(text: string): Finding[] {
  const [, choice, reason] = /\b(?:chose|went with) ([^.\n]{1,200}) because ([^.\n]{1,300})/.exec(text) ?? [];
  if (!choice || !reason) return [];
  const title = oneLine(choice, 100);
  const content = { title, detail: reason, files: [], rule: 'decision.stated', evidence: title, choice, reason };
  return [{ scope: 'call', key: 'decision-0', content: { type: 'decision', ...content } }];
}
