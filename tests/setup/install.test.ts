import { chmodSync, existsSync, lstatSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { filesOf, fire, jsonIn, promptsIn, textIn } from './installed.ts';

const SETTINGS = '.claude/settings.json';
const THEIR_HOOK = { matcher: 'Edit', hooks: [{ type: 'command', command: 'prettier --write' }] };
const THEIR_SETTINGS = JSON.stringify({ model: 'opus', hooks: { PostToolUse: [THEIR_HOOK] } }, null, 4);

const THEIR_FILES = {
  claude: {
    [SETTINGS]: `\ufeff${THEIR_SETTINGS.replace('"opus",', '"opus", // for now').replaceAll('\n', '\r\n')}`,
    '.claude.json': '{\n\t"mcpServers": {\n\t\t"github": { "command": "gh" }\n\t}\n}\n',
  },
  codex: { '.codex/hooks.json': THEIR_SETTINGS, '.codex/config.toml': '# mine\nmodel = "big"\n' },
  gemini: { '.gemini/settings.json': '{\n  /* mine */\n  "ui": { "theme": "dark" }\n}' },
};

test('install wires the hooks, /dump and the server into a new home, and says so', async () => {
  const box = sandbox();
  const said = await box.must(['install']);

  const { hooks } = jsonIn(box, SETTINGS);
  const handlers = Object.entries(hooks).map(([event, [group]]) => ({ event, ...group.hooks[0] }));
  expect(Object.keys(hooks)).toEqual(expect.arrayContaining(['SessionStart', 'PostToolUseFailure', 'Stop']));
  expect(handlers.filter((handler) => handler.async).map(({ event }) => event)).toEqual([
    'PostToolUse',
    'SubagentStop',
  ]);
  expect(jsonIn(box, '.claude.json').mcpServers.jotkeep.args.at(-1)).toBe('mcp');
  for (const path of [SETTINGS, '.claude.json', '.claude/commands/dump.md']) expect(said).toContain(`~/${path}`);
  expect(said).toContain('jotkeep import');
  expect(statSync(box.data).mode & 0o777).toBe(0o700);
});

describe.each(['claude', 'codex', 'gemini'])('in %s', (host) => {
  test('a second install changes nothing, and uninstall gives back every byte', async () => {
    const box = sandbox();
    for (const [path, text] of Object.entries(THEIR_FILES[host])) box.write(path, text);
    const before = filesOf(box, '.jotkeep');

    await box.must(['install', '--host', host]);
    const installed = filesOf(box, '.jotkeep');
    for (const path of Object.keys(before)) expect(installed[path]).toContain('jotkeep');
    expect(await box.must(['install', '--host', host])).toContain('already');
    expect(filesOf(box, '.jotkeep')).toEqual(installed);

    await box.must(['uninstall', '--host', host]);
    expect(filesOf(box, '.jotkeep')).toEqual(before);
  });

  test.each(["Sam O'Neil", '张 "$HOME" `x` \\ &'])(
    'the hooks work from a home named %s, with no PATH',
    async (homeName) => {
      const box = sandbox({ homeName });
      await box.must(['install', '--host', host]);
      expect(await fire(box, 'SessionStart', {}, { host })).toEqual({});
      await fire(box, host === 'gemini' ? 'BeforeAgent' : 'UserPromptSubmit', { prompt: 'Why is it slow?' }, { host });
      expect(await promptsIn(box)).toEqual(['Why is it slow?']);
    },
  );
});

test.each([
  [SETTINGS, '{"model": "opus"', 'is not valid JSON'],
  [SETTINGS, '[]', 'is not a JSON object'],
  [SETTINGS, '{"hooks": []}', '"hooks" in'],
  [SETTINGS, '{"hooks": {"Stop": "say done"}}', '"hooks.Stop" in'],
  [SETTINGS, Buffer.from('{"name": "José"}', 'latin1'), 'UTF-8'],
  [SETTINGS, Buffer.from('\ufeff{}', 'utf16le'), 'UTF-8'],
  [`${SETTINGS}/inner`, '', 'is not a file'],
  ['.claude.json', '{"mcpServers": {,}}', 'line 1'],
  ['.claude/commands', 'a file, where a folder should be', 'Could not'],
  ['.codex/config.toml', 'model = "big"\nmodel = = 1', 'line 2'],
])('nothing is changed anywhere when %s holds %j', async (path, content, cause) => {
  const box = sandbox();
  box.write(path, content);
  const before = filesOf(box, '.jotkeep/cache');
  const { code, stderr } = await box.run(['install', '--host', path.includes('codex') ? 'codex' : 'claude']);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(cause) });
  expect(filesOf(box, '.jotkeep/cache')).toEqual(before);
});

test('a linked settings file stays a link, with its mode, even if it leads nowhere yet', async () => {
  const box = sandbox();
  chmodSync(box.write('dotfiles/settings.json', THEIR_SETTINGS), 0o664);
  mkdirSync(join(box.home, '.claude'));
  symlinkSync('../dotfiles/settings.json', join(box.home, SETTINGS));
  symlinkSync('dotfiles/servers.json', join(box.home, '.claude.json'));
  await box.must(['install']);

  for (const link of [SETTINGS, '.claude.json']) expect(lstatSync(join(box.home, link)).isSymbolicLink()).toBe(true);
  expect(statSync(join(box.home, SETTINGS)).mode & 0o777).toBe(0o664);
  expect(jsonIn(box, 'dotfiles/settings.json').hooks.PostToolUse).toEqual([THEIR_HOOK, expect.anything()]);
  expect(jsonIn(box, 'dotfiles/servers.json').mcpServers).toHaveProperty('jotkeep');
});

test('install says that Claude Code ignores settings with comments, and that Codex wants hooks trusted', async () => {
  const box = sandbox();
  box.write(SETTINGS, '{ /* mine */ }');
  expect(await box.must(['install'])).toContain('comments');
  expect(await box.must(['install', '--host', 'codex'])).toContain('trust');
});

test('uninstall leaves what the user has since put beside our entries', async () => {
  const box = sandbox();
  await box.must(['install']);
  const settings = jsonIn(box, SETTINGS);
  const theirs = { type: 'command', command: 'say "jotkeep is done"' };
  settings.hooks.Stop[0].hooks.push(settings.hooks.Stop[0].hooks[0], theirs);
  settings.hooks.SessionEnd.unshift(null, { hooks: 7 });
  box.write(SETTINGS, JSON.stringify(settings));

  expect(await box.must(['uninstall'])).toContain('~/.jotkeep');
  expect(jsonIn(box, SETTINGS)).toEqual({ hooks: { Stop: [{ hooks: [theirs] }], SessionEnd: [null, { hooks: 7 }] } });
});

test('uninstall makes no file where nothing is installed', async () => {
  const box = sandbox();
  expect(await box.must(['uninstall'])).toContain('not installed');
  expect(filesOf(box, '.jotkeep')).toEqual({});
});

test.each(['commands/dump.md', 'skills/dump/SKILL.md'])("the user's own %s keeps /dump", async (path) => {
  const box = sandbox();
  box.write(`.claude/${path}`, 'Dump the database.');
  expect(await box.must(['install'])).toContain('/jotkeep:dump');
  await fire(box, 'Stop', { last_assistant_message: 'The index is missing.' });

  expect(await fire(box, 'UserPromptSubmit', { prompt: '/dump' })).toEqual({});
  expect((await fire(box, 'UserPromptSubmit', { prompt: '/jotkeep:dump' })).reason).toContain('Saved');
  await box.must(['uninstall']);
  expect(textIn(box, `.claude/${path}`)).toBe('Dump the database.');
  expect(existsSync(join(box.home, '.claude/commands/jotkeep/dump.md'))).toBe(false);
});

test('a server that the user named jotkeep is left alone', async () => {
  const box = sandbox();
  const theirs = '{"mcpServers": {"jotkeep": {"command": "npx", "args": ["jotkeep", "mcp"]}}}';
  box.write('.claude.json', theirs);
  for (const command of ['install', 'uninstall']) {
    await box.must([command]);
    expect(textIn(box, '.claude.json')).toBe(theirs);
  }
});

test.each([
  ['claude', 'CLAUDE_CONFIG_DIR', ['.claude.json', 'commands/dump.md', 'settings.json']],
  ['codex', 'CODEX_HOME', ['config.toml', 'hooks.json']],
  ['gemini', 'GEMINI_CLI_HOME', ['.gemini/settings.json']],
])('%s is wired where %s says', async (host, variable, files) => {
  const box = sandbox();
  await box.must(['install', '--host', host], { env: { [variable]: join(box.home, 'work') } });
  expect(Object.keys(filesOf(box, '.jotkeep')).sort()).toEqual(files.map((file) => `work/${file}`));
});

test('hooks keep to the JOTKEEP_HOME that was set at install, and installing again moves them', async () => {
  const box = sandbox();
  const elsewhere = { env: { JOTKEEP_HOME: join(box.home, 'my data') } };
  await box.must(['install'], elsewhere);
  await fire(box, 'UserPromptSubmit', { prompt: 'Kept elsewhere' });
  expect(existsSync(box.data)).toBe(false);

  await box.must(['install']);
  await fire(box, 'UserPromptSubmit', { prompt: 'Kept at home' });
  expect(textIn(box, SETTINGS) + textIn(box, '.claude.json')).not.toContain('my data');
  expect([await promptsIn(box, elsewhere), await promptsIn(box)]).toEqual([['Kept elsewhere'], ['Kept at home']]);
});
