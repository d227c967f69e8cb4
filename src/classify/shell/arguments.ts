/** Reading a command's arguments. `valued` lists, with spaces between, the options that take a value. */

const setsByList = new Map<string, Set<string>>();

/** Whether `word` is in a list that has spaces between its words. Lists are split on first use, not at start-up. */
export function listed(list: string, word: string): boolean {
  let words = setsByList.get(list);
  if (!words) {
    words = new Set(list.replaceAll('\n', ' ').split(' '));
    setsByList.set(list, words);
  }
  return word !== '' && words.has(word);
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
