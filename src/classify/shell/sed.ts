/** What a sed script, or Perl's `s///`, does to a file, as a diff. */

/** One command after its address: a substitution, added text, or a deletion. Delimiters may be escaped. */
const COMMAND =
  /[\s;]*(?:(?:\d+|\$|\/((?:\\.|[^\\/\n])*)\/)(,(?:\+?\d+|\$|\/(?:\\.|[^\\/\n])*\/))? ?)?(?:s([/|#@,:!~])((?:\\[\s\S]|(?!\3)[^\\])*)\3((?:\\[\s\S]|(?!\3)[^\\])*)\3\w*|([aic])(?:\\\n?| )((?:\\[\s\S]|[^\\\n])*)|d(?![^\s;]))/gy;
const READ_LENGTH = 4000;

/** Empty unless the whole script is understood: the command itself then says more than part of a diff would. */
export function sedDiff(script: string): string {
  const commands = [...script.slice(0, READ_LENGTH).matchAll(COMMAND)];
  const length = commands.reduce((sum, [text]) => sum + text.length, 0);
  if (/[^\s;]/.test(script.slice(length))) return '';
  return commands.flatMap(linesChangedBy).join('\n');
}

function linesChangedBy([, address = '', range, , before, after = '', verb, text = '']: RegExpExecArray): string[] {
  if (before !== undefined) {
    const found = plainPattern(before || address);
    return [...marked(found, '-'), ...marked(plainText(after, found), '+')];
  }
  const line = plainPattern(address);
  const added = marked(plainText(text, '&'), '+');
  if (verb === 'a') return [...marked(line, ' '), ...added];
  if (verb === 'i') return [...added, ...marked(line, ' ')];
  return [...marked(line && range ? `${line}\n…` : line, '-'), ...added];
}

function plainPattern(pattern: string): string {
  return plainText(pattern.replace(/^\^|(?<!\\)\$$/g, ''), '&');
}

/** Escapes of letters and digits, such as `\s` and `\1`, stand for text that the script does not show. */
function plainText(text: string, ampersand: string): string {
  return text.replace(/\\([nt\W])|&/g, (_, escaped?: string) => {
    if (escaped === undefined) return ampersand;
    return { n: '\n', t: '\t' }[escaped] ?? escaped;
  });
}

function marked(text: string, mark: string): string[] {
  return text === '' ? [] : text.split('\n').map((line) => mark + line);
}
