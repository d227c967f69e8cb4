/** A response as a Markdown file. */

import { basename, join } from 'node:path';
import { idOf } from '../memory/ids.ts';
import type { ResponseRecord } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { clip } from '../memory/text.ts';
import { slugOf } from '../score/slug.ts';
import { createFile, readTextIfPresent } from '../store/files.ts';
import { putRecord } from '../store/records.ts';
import type { Memory } from './memory.ts';
import { isResponseFile } from './place.ts';
import { prepareResponseFolder, responseFolderOf } from './response-folder.ts';

const PROMPT_LENGTH = 500;

interface ResponseFile {
  path: string;
  edited: boolean;
}

/** Writes a new file, never over another, and notes it on the record. Call it inside a transaction. */
export function writeResponseFile(
  memory: Memory,
  response: Redacted<ResponseRecord>,
  folder: string = responseFolderOf(memory, response),
): string {
  prepareResponseFolder(folder, memory.settings.responses.commitFiles);
  const content = markdownOf(response);
  const { date, time } = localTimeOf(response.created_at);
  const stem = `RESPONSE_${date}_${slugOf(response.title)}`;

  for (let attempt = 0; ; attempt++) {
    const suffix = ['', `-${time.replaceAll(':', '')}`][attempt] ?? `-${time.replaceAll(':', '')}-${attempt}`;
    const path = join(folder, `${stem}${suffix}.md`);
    // The very same content is there if a process died between writing the file and noting it.
    if (readTextIfPresent(path) !== content && !createFile(path, content)) continue;
    putRecord(memory.store, {
      ...response,
      file: path,
      file_digests: { ...response.file_digests, [path]: idOf(content) },
    });
    return path;
  }
}

/** The files written for a response that are still there, also where their project's folder has been renamed. */
export function filesOf(memory: Memory, response: ResponseRecord): ResponseFile[] {
  const written = Object.entries(response.file_digests ?? {}).filter(([path]) => isResponseFile(path));
  const found = new Map<string, ResponseFile>();
  for (const [recorded, digest] of written) {
    for (const path of [recorded, join(responseFolderOf(memory, response), basename(recorded))]) {
      const content = readTextIfPresent(path);
      if (content === null || found.get(path)?.edited === false) continue;
      // A record can come from an export, so its word alone makes no file ours. Another answer may have the name by now.
      const owner = content.match(/^---\nid: "(\w+)"\n/)?.[1];
      if (owner === response.id) found.set(path, { path, edited: idOf(content) !== digest });
      else if (owner === undefined && path === recorded) found.set(path, { path, edited: true });
    }
  }
  return [...found.values()];
}

function markdownOf({
  id,
  title,
  created_at,
  prompt,
  branch,
  commit,
  session_id,
  score,
  text,
}: ResponseRecord): string {
  const { date, time, zone } = localTimeOf(created_at);
  const fields = {
    id,
    title,
    date: `${date}T${time}${zone}`,
    prompt: prompt && clip(prompt, PROMPT_LENGTH),
    branch,
    commit,
    session: session_id,
    score,
  };
  // Any JSON value is a YAML value, and a quoted string cannot be taken for anything else.
  const frontMatter = Object.entries(fields).map(([name, value]) => `${name}: ${JSON.stringify(value)}\n`);
  return `---\n${frontMatter.join('')}---\n\n${text}\n`;
}

function localTimeOf(at: string): { date: string; time: string; zone: string } {
  const minutesAhead = -new Date(at).getTimezoneOffset();
  const local = new Date(Date.parse(at) + minutesAhead * 60_000).toISOString();
  const offset = new Date(Math.abs(minutesAhead) * 60_000).toISOString().slice(11, 16);
  return { date: local.slice(0, 10), time: local.slice(11, 19), zone: `${minutesAhead < 0 ? '-' : '+'}${offset}` };
}
