import { compiled } from '../memory/patterns.ts';

/** What the rules may know of where a call ran. */
export interface Place {
  /** A path that is absolute, or relative to the call's folder, as one relative to the project. Others stay absolute. */
  relative(path: string): string;
  /** Whether it is one of our saved responses, or in our data folder. */
  isOwnFile(path: string): boolean;
}

/** A space belongs to the path when a later separator follows it, as in `/home/Sam O'Neil/app`. */
const ABSOLUTE_PATH = /(?<![\w:/.~*\\-])(?:[A-Z]:\\|\/)[^\s:"`(),;]+(?: [^\s:"`(),;/\\]+[/\\][^\s:"`(),;]*)*/g;

export function isAbsolute(path: string): boolean {
  return /^(?:[/~]|[A-Za-z]:[/\\])/.test(path);
}

/** Shortens the project's own paths, which differ from one checkout to the next. */
export function withRelativePaths(text: string, place: Place): string {
  const shorten = (path: string): string => {
    const relative = place.relative(path);
    return isAbsolute(relative) ? path : relative || '.';
  };
  return text.replaceAll('file:///', '/').replace(compiled(ABSOLUTE_PATH), (path) => {
    const whole = shorten(path);
    return whole === path ? path.replace(/^\S+/, shorten) : whole;
  });
}
