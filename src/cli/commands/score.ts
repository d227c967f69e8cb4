import { createReadStream, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Option } from 'commander';
import { UserError } from '../../memory/errors.ts';
import { LIMITS } from '../../memory/limits.ts';
import type { Verdict } from '../../memory/records.ts';
import type { Settings } from '../../memory/settings.ts';
import { readSettings } from '../../memory/settings-file.ts';
import { plainText } from '../../memory/text.ts';
import { redactText } from '../../redact/text.ts';
import { type Judgement, judgeResponse } from '../../score/judge.ts';
import type { CommandDefinition } from '../definition.ts';
import { jsonOption } from '../options.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';
import { indented } from '../views/excerpt.ts';
import { signalLines } from '../views/signals.ts';

const VERDICTS: Record<Verdict, [style: Style, outcome: string]> = {
  save: ['green', 'It would be written to a file.'],
  ask: ['yellow', 'It would be stored, with a notice that `/dump` saves it.'],
  skip: ['red', 'It would be stored for search, with no file and no notice.'],
};
/** A saved response's file has this above the answer. */
const FRONT_MATTER = /^---\n(?:\w+: .*\n){1,50}---\n/;

export const command: CommandDefinition<{ prompt?: string; json?: boolean }> = {
  summary: 'Judge a text as an answer would be judged, signal by signal',
  details: 'It follows your settings, and stores nothing.',
  arguments: { '[file]': 'a Markdown file in UTF-8; by default, or as -, standard input' },
  options: [new Option('--prompt <text>', 'the question that it answers, which can bear on the score'), jsonOption()],
  examples: {
    'jotkeep score answer.md': 'Why it would be saved, or not',
    'jotkeep score --prompt "Why is the build slow?" < answer.md': 'With the question that was asked',
  },
  async run({ args: [file = '-'], options, environment, out }): Promise<void> {
    const settings = readSettings(environment.home).responses;
    const text = redactText(plainText(await readText(file === '-' ? null : resolve(environment.cwd, file))));
    const context = { prompt: options.prompt ?? null, origin: 'final' as const };
    const judgement = judgeResponse(text.replace(FRONT_MATTER, '').trim(), context, settings);
    if (options.json) out.json(judgement);
    else out.print(judgementLines(out, judgement, settings));
  },
};

async function readText(path: string | null): Promise<string> {
  const name = path ?? 'The input';
  const remedy = 'Give a Markdown file, or pipe the text in.';
  if (path === null && process.stdin.isTTY) throw new UserError('There is no text to score.', remedy);
  if (path !== null && statSync(path).isDirectory()) throw new UserError(`${path} is a folder.`, remedy);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === null ? process.stdin : createReadStream(path)) {
    size += chunk.length;
    if (size > LIMITS.textLength) {
      throw new UserError(`${name} is larger than ${LIMITS.textLength / 2 ** 20} MiB.`, 'Score one answer at a time.');
    }
    chunks.push(chunk);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    throw new UserError(`${name} is not UTF-8 text.`, 'Save it as UTF-8.', { cause: error });
  }
}

function judgementLines(out: Terminal, judgement: Judgement, { saveAt, askAt }: Settings['responses']): string[] {
  const { verdict, score, signals, title } = judgement;
  const [style, outcome] = VERDICTS[verdict];
  const scale = out.paint('dim', `(save from ${saveAt}, ask from ${askAt})`);
  return [
    `${out.paint('bold', out.paint(style, verdict))}  score ${score} ${scale}`,
    ...(signals.length > 0 ? ['', ...indented(signalLines(out, signals))] : []),
    '',
    ...out.paragraph(title, out.paint('dim', 'Title: ')),
    ...out.prose(outcome),
  ];
}
