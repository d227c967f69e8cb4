/** Whether a check whose status is hidden passed, when its output shows no failure. */

import type { Check } from '../checks/runners.ts';
import { hasOption, listed } from './arguments.ts';
import { downstreamOf, type ShellCommand } from './parse.ts';
import { isIncidental, showsOtherText } from './roles.ts';
import type { CheckCommand, Scene } from './scene.ts';

/** These say so when they succeed, in words that their formats know. */
const ANNOUNCERS = 'msbuild gradle mvn xcodebuild mypy pyright basedpyright rubocop phpstan';
const ANNOUNCING_VERBS = ['dotnet build', 'cargo build', 'cargo check', 'cargo clippy', 'swift build', 'vite build'];
const QUIET = '-q --quiet -quiet --no-error-summary';

/** Most compilers and linters pass in silence. Tests do so only behind a filter that lets failures through. */
export function silenceIsPass({ command, check }: CheckCommand, isErrorExplained: boolean, scene: Scene): boolean {
  const { commands, printed, report, sighting } = scene;
  if (command.output) return command.decisive && isErrorExplained;
  if (sighting && !isErrorExplained && !showsOtherText(commands)) return false;
  const filters = downstreamOf(command, commands).map(({ text }) => text);
  if (filters.some((text) => /^(?:wc|grep -\w*c)\b/.test(text))) return printed.text.trim() === '0';
  const searches = filters.filter((text) => /^(?:grep|rg) /.test(text)).join(' ');
  if (check.kind !== 'test') {
    if (announcesSuccess(check)) return report.verdict?.failed === false || /error|fail/i.test(searches);
    return !isCutByHead(command, scene);
  }
  if (printed.text.includes('no tests to run') || / -\w*v.*(?:ok|pass)/i.test(searches)) return true;
  // A search for passes too that finds nothing shows only that no test ran.
  return /fail|×/i.test(searches) && (printed.text.trim() !== '' || !/pass|✓/i.test(searches));
}

function announcesSuccess({ runner, args }: Check): boolean {
  const [program = ''] = runner.split(' ', 1);
  return (listed(ANNOUNCERS, program) || ANNOUNCING_VERBS.includes(runner)) && !hasOption(args, QUIET);
}

/** Whether `head` had its fill of the command's own output, so that more may have followed. */
function isCutByHead(command: ShellCommand, { commands, printed }: Scene): boolean {
  const [head] = downstreamOf(command, commands);
  if (head?.program !== 'head' || printed.text === '') return false;
  const isAlone = commands.every((other) => other === command || other.upstream || isIncidental(other));
  // A blank line at either end has been trimmed away.
  return isAlone && printed.lines.length + 2 >= Number(/\d+/.exec(head.text)?.[0] ?? 10);
}
