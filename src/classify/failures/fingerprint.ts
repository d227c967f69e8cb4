import { idOf } from '../../memory/ids.ts';
import { compiled } from '../../memory/patterns.ts';
import type { Cause } from './cause.ts';
import { ownName } from './test-reason.ts';

/** What differs between two occurrences of one failure, in the order in which it is taken out. */
const INCIDENTAL: [RegExp, string][] = [
  [/^(?:\(eval\)|[\w/]*sh)(?::\w+)?:(?: line \d+:| ?\d+:)? /, ''],
  [/command not found: (\S+)|(\S+): (?:command )?not found/, 'not found $1$2'],
  [
    /\d{4}[-/]\d\d[-/]\d\d(?:[T ][\d:.]+(?:,\d+)?(?:Z| ?[+-][\d:]+)?)?|(?:\b[A-Z][a-z]{2} +\d\d? |\d\d\/\w{2,3}\/\d{4}[ :])?\b\d\d?:\d\d:\d\d(?:[.,]\d+)?/g,
    'TIME',
  ],
  [/[\w@./\\~-]+\.[a-z]\w*(?::\d+(?::\d+)?|\(\d+,\d+\))/g, 'PLACE'],
  [/(?:\/private)?\/(?:tmp|var\/folders)\/[^\s'"`:,)]*/g, 'TEMP'],
  [/(?<![\w:/@.-])(?:[A-Z]:|~|\.{1,2})?[/\\](?:[^\s'"`:,)/\\]+(?: [^\s"`:,)/\\]+)?[/\\])*/g, ''],
  // Once the project's own folder is gone, its paths begin with a name.
  [/(?<![\w:/@.-])(?:[\w.@-]+\/)+(?=[\w.-]+\.[a-z]\w*\b(?!\/))/g, ''],
  [/\b(lines?|col(?:umn)?|position|offset|pid|port|process|seed)[ :=]+\d+/gi, '$1 N'],
  [/(?<=current branch )\S+|(?<=rejected\]) +\S+ -> \S+/g, 'BRANCH'],
  [/(?<=[\w\]:* ]):\d{2,5}\b|(?<=\('(?:[\d.:]*|localhost)'), \d{2,5}\b/g, ':PORT'],
  [/\b(?:\d+[hm])*\d+(?:\.\d+)? ?(?:[nµum]?s|secs?|seconds?|minutes?|[KMG]i?B)\b/g, 'AMOUNT'],
  [/\b0x[\da-f]+|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[a-f]*\d)[\da-f]{6,}\b/gi, 'HASH'],
  [/\s+/g, ' '],
];

export function withoutIncidentals(message: string): string {
  return INCIDENTAL.reduce((text, [pattern, stand]) => text.replace(compiled(pattern), stand), message).trim();
}

/** Made from the first cause alone, since what follows it depends on how the output was cut. */
export function fingerprintOf({ test, message, vague, context }: Cause, subject: string): string {
  return idOf('fingerprint', test ? ownName(test) : '', vague ? subject : '', withoutIncidentals(context ?? message));
}
