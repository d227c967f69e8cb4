/** How Gemini CLI lays out its history: `<project>/chats/<session>.jsonl`, and `chats/<session id>/<subagent>.jsonl`. */

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { sha256 } from '@noble/hashes/sha2.js';
import { tailOf } from '../tail.ts';

const PATH_BYTES = 8192;

export function parentSessionOf(subagentFile: string): string {
  return basename(dirname(subagentFile));
}

/** A session's subagent files, the one written to last coming first. */
export function subagentFiles(transcript: string, sessionId: string): string[] {
  const folder = join(dirname(transcript), basename(sessionId));
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => ({ path: join(folder, name), written: statSync(join(folder, name)).mtimeMs }))
    .sort((one, other) => other.written - one.written)
    .map(({ path }) => path);
}

/**
 * A transcript has only a hash of its project's folder. Newer versions name the folder in a file beside the chats;
 * otherwise it may lie above one of the paths that the session touched.
 */
export function projectFolder(transcript: string, projectHash: string, touched: string[]): string {
  const noted = ['../..', '../../..'].map((up) => tailOf(join(transcript, up, '.project_root'), PATH_BYTES).trim());
  const isProject = (path: string): boolean => Buffer.from(sha256(Buffer.from(path))).toString('hex') === projectHash;
  const found = noted.find(Boolean) ?? [...new Set(touched.flatMap(foldersAbove))].find(isProject);
  // Such a folder exists nowhere, but it keeps that project's sessions together and apart from all others.
  return found ?? `/gemini-project-${projectHash.replace(/\W/g, '').slice(0, 12)}`;
}

function foldersAbove(path: string): string[] {
  return Array.from(path.slice(0, 1000).matchAll(/[\\/]|$/g), ({ index }) => path.slice(0, index));
}
