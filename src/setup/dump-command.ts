import { existsSync, readFileSync } from 'node:fs';

const MARK = 'Written by `jotkeep install`, and removed by `jotkeep uninstall`.';

/**
 * A host lets only defined commands be typed. The prompt hook answers this one, so its text reaches the model only
 * when the hook did not run.
 */
export function dumpCommandText(as: 'command' | 'plugin skill'): string {
  return `---
${as === 'command' ? `# ${MARK}` : 'name: dump'}
description: Save the previous answer as a Markdown file (jotkeep)
argument-hint: "[title]"
disable-model-invocation: true
---

Tell the user that nothing was saved because jotkeep's hook did not answer, and that \`jotkeep doctor\` will say why.
`;
}

/** Whether a command file is there, and who wrote it. */
export function ownerOf(path: string): 'us' | 'user' | null {
  if (!existsSync(path)) return null;
  return readFileSync(path, 'utf8').includes(MARK) ? 'us' : 'user';
}
