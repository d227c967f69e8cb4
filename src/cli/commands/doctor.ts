import { Option } from 'commander';
import { counted } from '../../memory/text.ts';
import { type Report, runDoctor } from '../../setup/doctor/examine.ts';
import type { Finding } from '../../setup/doctor/finding.ts';
import type { CommandDefinition } from '../definition.ts';
import { jsonOption } from '../options.ts';
import { inertLine } from '../terminal/inert.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';
import { shortAge } from '../terminal/time.ts';
import { wrap } from '../terminal/width.ts';

const MARKS: Record<Finding['status'], [Style, string]> = {
  ok: ['green', '✓'],
  warning: ['yellow', '!'],
  fault: ['red', '✗'],
};
const CHECK_WIDTH = 10;

export const command: CommandDefinition<{ fix?: boolean; json?: boolean }> = {
  summary: 'Check the installation and the store',
  details:
    'It tries the installed hook and the MCP server, checks the store, and looks for events that wait in the spool ' +
    'or are only in a transcript. Each problem comes with its remedy. It exits 1 on a fault, but not on a warning.',
  options: [new Option('--fix', 'apply the remedies that are safe'), jsonOption()],
  examples: {
    'jotkeep doctor': 'See whether all is well',
    'jotkeep doctor --fix': 'Put back a missing hook, or have agents run the version just installed',
  },
  async run({ environment, options, out }): Promise<void> {
    const report = await runDoctor(environment, options);
    if (options.json) out.json(report);
    else printReport(out, report);
    if (!report.healthy) process.exitCode = 1;
  },
};

function printReport(out: Terminal, { findings, fixed }: Report): void {
  for (const { summary } of fixed) out.say(`Fixed: ${summary}`, 'green');
  if (fixed.length > 0) out.print();
  out.print([...findings.flatMap((finding) => findingLines(out, finding)), '']);

  const count = (status: Finding['status']): number => findings.filter((finding) => finding.status === status).length;
  const faults = count('fault') > 0 ? counted(count('fault'), 'fault') : 'No faults';
  out.say(`${faults}${count('warning') > 0 ? `, ${counted(count('warning'), 'warning')}` : ''}.`, 'bold');
}

function findingLines(
  out: Terminal,
  { check, status, summary, details = [], last_success = {}, remedy }: Finding,
): string[] {
  const margin = ' '.repeat(2 + CHECK_WIDTH);
  const block = (text: string, style?: Style): string[] =>
    wrap(inertLine(text), out.proseWidth - margin.length).map((line) => out.paint(style, line));
  const ages = Object.entries(last_success).map(([event, at]) => `${event.padEnd(20)}${at ? shortAge(at) : 'not yet'}`);
  const [first, ...rest] = [
    ...block(summary),
    ...details.flatMap((detail) => block(detail, 'dim')),
    ...ages.map((age) => out.paint('dim', age)),
    ...(remedy ? block(remedy, 'cyan') : []),
  ];
  return [`${out.paint(...MARKS[status])} ${check.padEnd(CHECK_WIDTH)}${first}`, ...rest.map((line) => margin + line)];
}
