/** Where a response's file goes, and how it is kept out of git and npm. */

import { existsSync, lstatSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { claudeFolder, expandHome } from '../memory/environment.ts';
import { sessionRecordId } from '../memory/ids.ts';
import type { ResponseRecord } from '../memory/records.ts';
import { findCheckout, realFolder } from '../store/checkout.ts';
import { createFile, DRAFT_PATTERN, readTextIfPresent } from '../store/files.ts';
import { knownCheckouts } from '../store/projects.ts';
import { getRecordOf } from '../store/records.ts';
import type { Memory } from './memory.ts';
import { projectOfFolder } from './project.ts';

/** It names only our files and itself, so a folder that also holds source code is not affected. */
const IGNORE_RULES = `# Keeps jotkeep's saved responses out of git and npm.\n/RESPONSE_*.md\n/${DRAFT_PATTERN}\n/.gitignore\n`;

export function responseFolderOf(memory: Memory, response: ResponseRecord): string {
  const { store, settings, environment } = memory;
  const session = getRecordOf(store, 'session', sessionRecordId(response.session_id));
  // Another machine's folder means nothing here, even where the same path exists.
  const began = session?.author === undefined ? session?.folder : undefined;
  const root = (began && findCheckout(began)?.mainRoot) || otherCheckoutOf(memory, response.project);
  const chosen = settings.responses.folder === null ? undefined : expandHome(settings.responses.folder, environment);

  // A cloned repository can bring a link named `responses`, which might lead anywhere.
  const isLink = root !== undefined && lstatSync(join(root, 'responses'), { throwIfNoEntry: false })?.isSymbolicLink();
  if (chosen === undefined && (root === undefined || isLink)) return join(claudeFolder(environment), 'responses');
  const folder = resolve(root ?? (began && realFolder(began)) ?? claudeFolder(environment), chosen ?? 'responses');
  return settings.responses.commitFiles || !hasRulesOfItsOwn(folder) ? folder : join(folder, 'jotkeep');
}

/** The session's folder may have been a worktree that is gone, or have been renamed since. */
function otherCheckoutOf(memory: Memory, project: string): string | undefined {
  if (project.startsWith('folder:')) return undefined;
  const folders = [memory.environment.cwd, ...knownCheckouts(memory.store, 'project', project).map(({ root }) => root)];
  const folder = folders.find((candidate) => projectOfFolder(memory, candidate) === project);
  return folder && findCheckout(folder)?.mainRoot;
}

/** Adding to such rules would change a tracked file, so our files go one folder further down. */
function hasRulesOfItsOwn(folder: string): boolean {
  const rules = readTextIfPresent(join(folder, '.gitignore')) ?? IGNORE_RULES;
  return rules !== IGNORE_RULES || existsSync(join(folder, '.npmignore'));
}

export function prepareResponseFolder(folder: string, commitFiles: boolean): void {
  const path = join(folder, '.gitignore');
  const rules = readTextIfPresent(path);
  if (commitFiles && rules === IGNORE_RULES) rmSync(path);
  if (!commitFiles && rules === null) createFile(path, IGNORE_RULES);
}
