/** Loads the program's bundles with V8's code cache, which saves each run most of its parsing and compiling. */

import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { type Environment, readEnvironment } from '../memory/environment.ts';
import { RUNTIME_NAME } from '../setup/layout.ts';
import { replaceFile } from '../store/files.ts';

/** Runs take different paths, so the first few each add theirs to the cache, as does any that uses more modules. */
const TIMES_SAVED = 4;

interface Bundle<Exports> {
  exports: Exports;
  /** Call it after the work, so that the cache holds the functions that the work used. */
  saveCache(): void;
}

/** A copy that `install` made lies in the data folder that it serves, whatever environment the host runs it in. */
export function launchEnvironment(): Environment {
  if (basename(__dirname) === RUNTIME_NAME) process.env.JOTKEEP_HOME ||= dirname(__dirname);
  return readEnvironment();
}

/** Each `use` of a bundle has a cache of its own, so that none pays for loading what another needs. */
export function loadBundle<Exports>(name: string, use: string, home: string): Bundle<Exports> {
  const filename = join(__dirname, `${name}.cjs`);
  const cachePath = join(home, 'cache', `${name}.${use}.node${process.versions.node}`);
  // V8 checks only the source's length, which an upgrade may leave the same.
  // The stamp's length is a multiple of 8, or V8 would copy the data to align it.
  const stamp = Buffer.from(`${statSync(filename).ctimeMs}`.padEnd(32));
  const cached = readCache(cachePath, stamp);
  const cachedData = cached?.subarray(0, -2);
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const loaded = { exports: {} as Exports };
  const used = { modules: 0 };
  script.runInThisContext()(loaded, require, __dirname, used);

  return {
    exports: loaded.exports,
    saveCache(): void {
      // The two bytes that follow V8's data.
      const [timesSaved = 0, mostModules = 0] = (!script.cachedDataRejected && cached?.subarray(-2)) || [];
      const modules = Math.min(Math.max(used.modules, mostModules), 255);
      if ((timesSaved >= TIMES_SAVED && modules === mostModules) || !existsSync(home)) return;
      try {
        const tally = Buffer.of(timesSaved + 1, modules);
        replaceFile(cachePath, Buffer.concat([stamp, script.createCachedData(), tally, stamp]));
      } catch {
        // On a full or read-only disk the next run compiles again, and is only slower.
        return;
      }
    },
  };
}

/** V8 trusts what it is given, so the stamp stands at both ends: a file that a power cut left short lacks the second. */
function readCache(path: string, stamp: Buffer): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const isWhole = stamp.equals(bytes.subarray(0, stamp.length)) && stamp.equals(bytes.subarray(-stamp.length));
    return isWhole ? bytes.subarray(stamp.length, -stamp.length) : undefined;
  } catch {
    return undefined;
  }
}
