import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { parseJsonc } from '../../src/memory/jsonc.ts';
import { Draft } from '../../src/setup/files/draft.ts';
import { JsonFile } from '../../src/setup/files/json-file.ts';
import { TomlFile } from '../../src/setup/files/toml-file.ts';
import { sandbox } from '../support/sandbox.ts';

const PATH = join(import.meta.dirname, 'never-written');

function edited(File, text, edit) {
  const draft = new Draft();
  draft.write(PATH, text);
  edit(new File(draft, PATH));
  return draft.read(PATH);
}

describe('a JSON file', () => {
  test.each([
    ['an empty file', '', '{\n  "a": [\n    1\n  ]\n}\n'],
    ['only a comment', '// mine', '// mine\n{\n  "a": [\n    1\n  ]\n}\n'],
    ['one line', '{"b":2}', '{"b":2, "a": [1]}'],
    ['tabs and CRLF', '{\r\n\t"b": 2\r\n}', '{\r\n\t"b": 2,\r\n\t"a": [\r\n\t\t1\r\n\t]\r\n}'],
    ['a comment on the last line', '{\n "a": [\n  0 // zero\n ]\n}', '{\n "a": [\n  0, // zero\n  1\n ]\n}'],
    ['trailing commas', '{\n "a": [\n  0,\n ],\n}', '{\n "a": [\n  0,\n  1,\n ],\n}'],
    ['a repeated key, of which the last counts', '{"a":[7],"a":[8]}', '{"a":[7],"a":[8, 1]}'],
    ['a number too long for JavaScript', '{"n":12345678901234567890}', '{"n":12345678901234567890, "a": [1]}'],
  ])('is added to in its own style: %s', (_, before, after) => {
    expect(edited(JsonFile, before, (file) => file.push(['a'], 1))).toBe(after);
  });

  test.each([
    ['{"a": 1, "b": 2}', '{ "b": 2}'],
    ['{\n  // on a\n  "a": 1, // also on a\n  "b": 2\n}', '{\n  // on a\n   // also on a\n  "b": 2\n}'],
    ['{\n  "b": 2, // on b\n  "a": 1 }', '{\n  "b": 2 // on b\n   }'],
    ['{"b": 2 /* , */, "a": 1}', '{"b": 2 /* , */}'],
  ])('keeps the comments around what is removed: %j', (before, after) => {
    expect(edited(JsonFile, before, (file) => file.delete(['a']))).toBe(after);
  });

  const gap = fc.constantFrom('', ' ', '\n', '\n  ', '\n\t', ' // a, "note" }\n', ' /* ], */ ');
  const spaced = (item) => fc.tuple(gap, item, gap).map((parts) => parts.join(''));
  const within = (open, items, close) =>
    fc
      .tuple(items, fc.constantFrom('', ','), gap)
      .map(([all, comma, end]) => open + all.join(',') + comma + end + close);
  const value = fc.json({ maxDepth: 1 }).filter((text) => !text.includes('__proto__'));
  const list = within('[', fc.array(spaced(value), { minLength: 1, maxLength: 3 }), ']');
  const members = fc.tuple(
    spaced(list.map((text) => `"list":${text}`)),
    spaced(value.map((text) => `"other":${text}`)),
  );
  const document = fc
    .tuple(fc.constantFrom('', '\ufeff'), spaced(within('{', members, '}')), fc.constantFrom('\n', '\r\n'))
    .map(([bom, text, newline]) => bom + text.replaceAll('\n', newline));
  const read = (text) => parseJsonc(text.replace('\ufeff', ''), PATH);

  test('gains only what is added, and is the same to the byte once that is removed', () => {
    const property = fc.property(document, (text) => {
      const original = read(text);
      const added = edited(JsonFile, text, (file) => {
        file.push(['list'], { ours: [true] });
        file.set(['servers', 'ours'], { command: 'x' });
      });
      expect(read(added)).toEqual({
        ...original,
        list: [...original.list, { ours: [true] }],
        servers: { ours: { command: 'x' } },
      });
      const restored = edited(JsonFile, added, (file) => {
        file.delete(['list', original.list.length]);
        file.delete(['servers', 'ours']);
      });
      expect(restored).toBe(text);
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });

  test('stays valid whichever member is removed', () => {
    const property = fc.property(document, fc.constantFrom('list', 'other'), (text, key) => {
      expect(read(edited(JsonFile, text, (file) => file.delete([key])))).toEqual({ ...read(text), [key]: undefined });
    });
    fc.assert(property, { seed: 7, numRuns: 300 });
  });
});

describe('a TOML file', () => {
  const OURS = ['mcp_servers', 'jotkeep'];
  const entry = { command: 'sh', args: [`/home/Sam O'Neil/"a"\\b`], env: { A: 'b' } };

  test.each([
    '',
    'model = "m"',
    'model = "m"\n',
    '\ufeff# mine\r\n[mcp_servers.other]\r\ncommand = "x" # theirs\r\n\r\n',
  ])('is the same to the byte once our table is removed: %j', (text) => {
    const added = edited(TomlFile, text, (file) => file.set(OURS, entry));
    expect(parse(added.replace('\ufeff', '')).mcp_servers.jotkeep).toEqual(entry);
    expect(edited(TomlFile, added, (file) => file.delete(OURS))).toBe(text);
  });

  test('keeps what was added after our table', () => {
    const later = '\n# trusted\n[projects."/shop"]\ntrust_level = "trusted"\n';
    const added = edited(TomlFile, 'model = "m"\n', (file) => file.set(OURS, entry));
    expect(edited(TomlFile, added + later, (file) => file.delete(OURS))).toBe(`model = "m"\n${later}`);
  });

  test('is refused where a table cannot be added', () => {
    const inline = 'mcp_servers = { other = { command = "x" } }\n';
    expect(() => edited(TomlFile, inline, (file) => file.set(OURS, entry))).toThrow('cannot edit safely');
  });
});

test('a draft changes nothing if another program has written one of its files meanwhile', () => {
  const box = sandbox();
  const draft = new Draft();
  draft.write(box.write('first.json', 'old'), 'drafted');
  draft.write(box.write('second.json', 'old'), 'drafted');
  box.write('second.json', 'theirs');
  expect(() => draft.commit()).toThrow('Another program changed');
  expect(box.filesHolding('drafted')).toEqual([]);
});
