import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '../support/sandbox.ts';

const LAYERS = [
  ['bin'],
  ['cli'],
  ['hooks', 'mcp', 'viewer'],
  ['recall', 'setup', 'sync'],
  ['capture'],
  ['store', 'hosts'],
  ['score', 'classify', 'redact'],
  ['memory'],
];
const SOURCE = join(CHECKOUT, 'src');

const folderOf = (path) => relative(SOURCE, path).split(sep)[0];
const depthOf = (path) => LAYERS.findIndex((layer) => layer.includes(folderOf(path)));

const files = readdirSync(SOURCE, { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => join(SOURCE, name));

test('imports point downward only', () => {
  const imports = files.flatMap((file) =>
    Array.from(readFileSync(file, 'utf8').matchAll(/(?:from |import\(|require\()'(\.[^']+\.ts)'/g), ([, path]) => [
      file,
      resolve(dirname(file), path),
    ]),
  );
  const wrong = imports.filter(([from, to]) => folderOf(from) !== folderOf(to) && depthOf(from) >= depthOf(to));
  expect(imports.length).toBeGreaterThan(files.length);
  expect(files.filter((file) => depthOf(file) < 0)).toEqual([]);
  expect(wrong.map((pair) => pair.map((path) => relative(SOURCE, path)).join(' → '))).toEqual([]);
});

test('no module needs to run before its first use, or exports what may change', () => {
  expect(files.filter((file) => /^(?:import '|export let )/m.test(readFileSync(file, 'utf8')))).toEqual([]);
});
