import { description, keywords, license, name, version } from '../../package.json';
import { HOSTS } from './definitions.ts';
import { dumpCommandText } from './dump-command.ts';

// biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code expands it
const DIST = '${CLAUDE_PLUGIN_ROOT}/dist';

/** The files that make the npm package a Claude Code plugin, by their path in it. The build writes them. */
export function pluginFiles(): Record<string, string> {
  const { hooks, handler } = HOSTS.claude;
  const hookLaunch = { command: 'node', args: [`${DIST}/hook.cjs`] };
  const manifest = {
    name,
    version,
    description,
    author: { name: 'The jotkeep authors' },
    license,
    keywords,
    skills: './dist/skills',
    hooks: Object.fromEntries(hooks.map((hook) => [hook.event, [{ hooks: [handler(hookLaunch, hook)] }]])),
    mcpServers: { jotkeep: { command: 'node', args: [`${DIST}/jotkeep.cjs`, 'mcp'] } },
  };
  return {
    '.claude-plugin/plugin.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'dist/skills/dump/SKILL.md': dumpCommandText('plugin skill'),
  };
}
