/** Reading a command's arguments. `valued` lists, with spaces between, the options that take a value. */

/** Whether `word` is in a list that has white space between its words. */
export function listed(list: string, word: string): boolean {
  const isGap = (at: number): boolean => !(list.charCodeAt(at) > 32);
  for (let at = word ? list.indexOf(word) : -1; at >= 0; at = list.indexOf(word, at + 1)) {
    if (isGap(at - 1) && isGap(at + word.length)) return !word.includes(' ');
  }
  return false;
}

/** The arguments that are neither options nor their values. */
export function operands(args: string[], valued: string = ''): string[] {
  return args.filter((arg, index) => !arg.startsWith('-') && !listed(valued, args[index - 1] ?? ''));
}

/** The values given to any of the options, as `--name value` or `--name=value`. */
export function optionValues(args: string[], names: string): string[] {
  return args.flatMap((arg, index) => {
    if (listed(names, arg)) return args[index + 1] ?? [];
    const equals = arg.indexOf('=');
    return equals > 0 && listed(names, arg.slice(0, equals)) ? arg.slice(equals + 1) : [];
  });
}

export function hasOption(args: string[], names: string): boolean {
  return args.some((arg) => listed(names, arg.split('=', 1)[0] ?? ''));
}

/** The index of the first argument from `start` that is no option, option value or variable assignment. */
export function firstOperand(args: string[], start: number, valued: string = ''): number {
  let index = start;
  while (/^(?:[-+]|\w+=)/.test(args[index] ?? '')) index += listed(valued, args[index] ?? '') ? 2 : 1;
  return index;
}
