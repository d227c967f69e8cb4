import type { FileEdit } from '../../memory/events.ts';
import { compiled } from '../../memory/patterns.ts';
import type { Lines } from './diff.ts';
import type { FileKind } from './file-kind.ts';

/** What an edit shows by itself. The kind of its file is a cue too. */
export type Cue = FileKind | FileEdit['change'] | keyof typeof DIFF_CUES;

const COMMENT = /^(?:\/\/|\/\*|\*(?: |\/|$)|#(?: |$)|--(?: |$)|<!--|""")/;
const SUPPRESSION =
  /nolint|noqa|type: ?ignore|pyright: ?ignore|@ts-(?:ignore|expect-error)|(?:eslint|stylelint)-disable|biome-ignore|(?:rubocop|credo|pylint|swiftlint): ?disable|shellcheck disable|#pragma warning disable|@SuppressWarnings|#\[allow\(|@phpstan-ignore/;
const NEW_TEST =
  /^(?:func Test|(?:async )?def test_|(?:it|test|describe)(?:\.each)?[( ]["'`[]|#\[(?:tokio::)?test|@Test|\[(?:Fact|Theory|Test))/;
const GUARD =
  /^(?:\} else )?(?:if|unless|guard)\b.*(?:\b(?:null|nil|None|undefined)\b|\(!\w| not \w)|\?\.\w|^(?:\} )?(?:catch|except|rescue)\b/;
const DEBUG_PRINT = /(?:print|log|puts|inspect|Write)\w*[ (].{0,12}\bdebug\b/i;
const WORD = /[A-Za-z_]\w*/g;

const DIFF_CUES = {
  'comments-only': ({ added, removed }: Lines): boolean =>
    added.length + removed.length > 0 && [...added, ...removed].every((line) => COMMENT.test(line)),
  'silences-warning': (lines: Lines): boolean => gains(lines, SUPPRESSION) && lines.added.length <= 6,
  'adds-test': (lines: Lines): boolean => gains(lines, NEW_TEST),
  'adds-guard': (lines: Lines): boolean => gains(lines, GUARD) && lines.added.length <= 6,
  'adds-debug-output': (lines: Lines): boolean => gains(lines, DEBUG_PRINT),
  'only-removes': ({ added, removed }: Lines): boolean => added.length === 0 && removed.length > 0,
  'mostly-adds': ({ added, removed }: Lines): boolean => added.length >= 8 && added.length >= 4 * removed.length,
  reorders: ({ added, removed }: Lines): boolean =>
    added.length > 1 && added.toSorted().join('\n') === removed.toSorted().join('\n'),
  renames: (lines: Lines): boolean => renameIn(lines) !== null,
};

export function diffCues(lines: Lines): Cue[] {
  return (Object.keys(DIFF_CUES) as (keyof typeof DIFF_CUES)[]).filter((cue) => DIFF_CUES[cue](lines));
}

/** The old and the new name, if one name is put for another in several places and nothing else changes. */
export function renameIn({ added, removed }: Lines): [string, string] | null {
  if (added.length !== removed.length || added.length < 2) return null;
  const [before, after] = [removed.join('\n'), added.join('\n')];
  if (before.replace(WORD, 'w') !== after.replace(WORD, 'w')) return null;
  const newWords = after.match(WORD) ?? [];
  const swaps = (before.match(WORD) ?? []).flatMap((word, index): [string, string][] =>
    word === newWords[index] ? [] : [[word, newWords[index] ?? '']],
  );
  const [first] = swaps;
  return first && swaps.length > 1 && swaps.every((swap) => swap.join() === first.join()) ? first : null;
}

function gains({ added, removed }: Lines, pattern: RegExp): boolean {
  const count = (lines: string[]): number => lines.filter((line) => compiled(pattern).test(line)).length;
  const now = count(added);
  return now > 0 && now > count(removed);
}
