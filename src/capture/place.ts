import { basename, join, posix, win32 } from 'node:path';
import type { Place } from '../classify/place.ts';
import type { Environment } from '../memory/environment.ts';
import { type Checkout, findCheckout } from '../store/checkout.ts';
import { formerMainRoot } from '../store/worktrees.ts';

const RESPONSE_FILE = /(?:^|[\\/])RESPONSE_\d{4}-\d\d-\d\d_[^\\/]*\.md$/;
const WINDOWS_PATH = /^(?:[a-z]:[\\/]|\\\\)/i;

export function isResponseFile(path: string): boolean {
  return RESPONSE_FILE.test(path);
}

/** Looks each folder up once. Make a new one for each piece of work, since checkouts come and go. */
export class Places {
  readonly #environment: Environment;
  readonly #checkouts = new Map<string, Checkout | null>();
  readonly #mainRoots = new Map<string, string>();

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  checkoutOf(folder: string): Checkout | null {
    if (!this.#checkouts.has(folder)) this.#checkouts.set(folder, findCheckout(folder));
    return this.#checkouts.get(folder) ?? null;
  }

  /** What an exclusion is matched against: the repository's main checkout, else the folder itself. */
  mainRootOf(folder: string): string {
    const root =
      this.#mainRoots.get(folder) ??
      this.checkoutOf(folder)?.mainRoot ??
      formerMainRoot(this.#environment.home, folder) ??
      folder;
    this.#mainRoots.set(folder, root);
    return root;
  }

  /** The checkout being worked in: a session may have moved into a worktree of the repository where it began. */
  activeCheckout({ folder, cwd }: { folder: string; cwd: string }): Checkout | null {
    const [began, current] = [this.checkoutOf(folder), this.checkoutOf(cwd)];
    return began && current?.commonDir === began.commonDir ? current : began;
  }

  placeOf(where: { folder: string; cwd: string }): Place {
    const { home, userHome } = this.#environment;
    const roots = [this.activeCheckout(where)?.root ?? where.folder, this.checkoutOf(where.folder)?.mainRoot];
    const paths = WINDOWS_PATH.test(where.folder) ? win32 : posix;
    const within = (root: string, path: string): string | null => {
      const inner = paths.relative(root, paths.resolve(where.cwd, path));
      const parts = inner.split(paths.sep);
      return parts[0] === '..' || paths.isAbsolute(inner) ? null : parts.join('/') || '.';
    };
    return {
      relative: (path) => {
        if (path.startsWith('~')) return path;
        for (const root of roots) {
          const inner = root ? within(root, path) : null;
          if (inner !== null) return inner;
        }
        return paths.resolve(where.cwd, path);
      },
      isOwnFile: (path) => {
        if (isResponseFile(path)) return true;
        // Resolving every path in every command would be a tenth of an import's time.
        const mayBeOurs = path.includes(basename(home)) || where.cwd.startsWith(home);
        return mayBeOurs && within(home, path.startsWith('~/') ? join(userHome, path.slice(2)) : path) !== null;
      },
    };
  }
}
