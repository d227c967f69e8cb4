import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Draft } from './files/draft.ts';
import { programFolder, type Runtime } from './layout.ts';
import { nodeFinderScript } from './node-finder.ts';

/** Copies the program to where it outlives an npx cache, a deleted clone or a removed Node's global packages. */
export function copyProgram(draft: Draft, runtime: Runtime): void {
  for (const entry of readdirSync(programFolder(), { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || isForAnotherSystem(entry.name)) continue;
    const file = join(entry.parentPath, entry.name);
    draft.write(join(runtime.folder, relative(programFolder(), file)), readFileSync(file));
  }
  draft.write(runtime.finder, nodeFinderScript(), 0o700);
}

/** This system's SQLite add-on is copied even where Node has SQLite built in, since another Node may take its place. */
function isForAnotherSystem(name: string): boolean {
  return name.endsWith('.node') && !name.startsWith(`${process.platform}-`);
}
