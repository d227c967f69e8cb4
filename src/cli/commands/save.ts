import { Option } from 'commander';
import { lastAnswerIn, lastAnswerOfProject, saveResponse } from '../../capture/filing.ts';
import type { Memory } from '../../capture/memory.ts';
import { UserError } from '../../memory/errors.ts';
import { getRecordOf } from '../../store/records.ts';
import type { CommandDefinition, Invocation } from '../definition.ts';
import { recordCalled } from '../find.ts';
import { withMemory } from '../memory.ts';
import { type ScopeOptions, scopeOptions } from '../options.ts';
import { projectInScope } from '../scope.ts';
import { inertPath } from '../terminal/inert.ts';

interface Options extends ScopeOptions {
  title?: string;
}

export const command: CommandDefinition<Options> = {
  summary: 'Write an answer to a Markdown file, whatever it scored',
  details: 'This is what `/dump` does in a session. A file that you have edited is never written over.',
  arguments: { '[id]': "an answer, or a session for its last answer; by default, the project's last answer" },
  options: [new Option('--title <title>', 'a title for it, which also names the file'), ...scopeOptions()],
  examples: {
    'jotkeep save': 'Save the last answer',
    'jotkeep save 7k2m --title "Why refunds round down"': 'Save an earlier one under a title of your own',
  },
  run: (invocation) =>
    withMemory(invocation, (memory) => {
      const { options, out } = invocation;
      const id = answerIdFor(memory, invocation);
      const { path, written } = saveResponse(memory, id, options.title ?? null);
      if (options.json) out.json(getRecordOf(memory.store, 'response', id));
      else
        out.print(
          `${out.paint('green', written ? 'Saved' : 'Already saved')} → ${out.isLive ? out.path(path) : inertPath(path)}`,
        );
    }),
};

function answerIdFor(memory: Memory, { args: [given], options }: Invocation<Options>): string {
  const { store } = memory;
  const record = given === undefined ? undefined : recordCalled(store, given);
  if (record && record.kind !== 'session') return record.id;
  const answer = record
    ? lastAnswerIn(store, record.session_id)
    : lastAnswerOfProject(store, projectInScope(memory, options));
  if (answer) return answer.id;
  throw new UserError(
    `This ${record ? 'session' : 'project'} has no answer to save.`,
    '`jotkeep list --type response --all` shows the answers that there are.',
  );
}
