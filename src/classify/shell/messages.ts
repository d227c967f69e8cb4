import { listed, optionValues } from './arguments.ts';
import type { ShellCommand } from './parse.ts';

interface Message {
  kind: 'commit' | 'pull-request';
  text: string;
}

/** The commit messages and pull request descriptions that a line writes. */
export function messagesIn(commands: ShellCommand[]): Message[] {
  return commands.flatMap(({ program, args, input, upstream }): Message[] => {
    const [noun = '', verb = ''] = args;
    const message = (kind: Message['kind'], options: string): Message[] => {
      const text = [...optionValues(args, options), input ?? upstream?.input ?? ''].join('\n\n').trim();
      return text === '' ? [] : [{ kind, text }];
    };
    if (listed('git jj', program) && listed('commit describe', noun))
      return message('commit', '-m -am -qm -sm --message');
    if (listed('gh glab', program) && listed('pr mr', noun) && listed('create edit update', verb)) {
      return message('pull-request', '-t --title -b --body --description');
    }
    return [];
  });
}
