import { UserError } from '../memory/errors.ts';
import { idOf } from '../memory/ids.ts';
import { LIMITS } from '../memory/limits.ts';
import type { NoteRecord } from '../memory/records.ts';
import { derivedFrom } from '../memory/redacted.ts';
import { redactText } from '../redact/text.ts';
import { findRecord } from '../store/browse.ts';
import { getRecord, putRecord } from '../store/records.ts';
import { Intake } from './intake.ts';
import type { Memory } from './memory.ts';
import { projectOfFolder } from './project.ts';

/** A note belongs to its project: the MCP server outlives `/clear`, and cannot tell which session is asking. */
const NO_SESSION = 'notes';

export function rememberNote(memory: Memory, note: { text: string; folder: string; supersedes?: string }): NoteRecord {
  const { store, settings, environment } = memory;
  const { folder } = note;
  const at = new Date().toISOString();
  if (note.text.length > LIMITS.textLength) throw new UserError('The note is too long.', 'Shorten it.');
  const text = redactText(note.text.trim());
  if (text.trim() === '') throw new UserError('The note is empty.', 'Say what is to be remembered.');

  const intake = new Intake(settings, environment);
  const occasion = { host: 'claude', source: 'hook', sessionId: NO_SESSION, at, folder, cwd: folder } as const;
  if (intake.isPaused(occasion)) throw new UserError('Capture is paused.', 'Run `jotkeep resume` first.');
  if (intake.isInExcludedProject(occasion)) {
    throw new UserError('This project is excluded from capture.', 'See exclude.projects in the settings.');
  }

  const project = projectOfFolder(memory, folder);
  return store.write(() => {
    const supersedes = note.supersedes === undefined ? undefined : findRecord(store, note.supersedes).id;
    // A note that was forgotten may be written again on purpose, and then needs an id that is not buried.
    let id = idOf('note', project, note.text.trim(), supersedes ?? '');
    while (getRecord(store, id)?.kind === 'forgotten') id = idOf('note', id);
    const created_at = getRecord(store, id)?.created_at ?? at;
    const record: NoteRecord = { id, kind: 'note', project, session_id: NO_SESSION, created_at, text, supersedes };
    putRecord(store, derivedFrom(text, record));
    return record;
  });
}
