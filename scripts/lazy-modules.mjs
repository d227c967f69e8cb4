// Bundles the program so that a module runs when one of its exports is first used, and not at the start.
// A hook uses a small part of the program, and V8 then neither loads nor sets up the rest.
// So no module may be imported for its side effects, or assign again to a variable that it exports.
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build, transform } from 'esbuild';

/** Any other package runs with the module that imports it. These are slow to load, and seldom needed there. */
const PACKAGES_APART = ['@clack/prompts', 'chrono-node/en', 'entities', 'jsonc-parser'];

/** With every source as an entry point, esbuild's chunks are our modules, and the used parts of the packages. */
export function splitIntoModules(options) {
  const sources = readdirSync('src', { recursive: true }).filter((path) => path.endsWith('.ts'));
  const entryPoints = [...sources.map((path) => `./src/${path}`), ...PACKAGES_APART];
  return build({
    ...options,
    entryPoints: entryPoints.map((path) => ({ in: path, out: path })),
    outdir: '.',
    format: 'esm',
    splitting: true,
    legalComments: 'none',
    write: false,
  });
}

/** A plugin that builds its entry points from those chunks. */
export function lazyModules({ outputFiles }) {
  const chunks = new Map(outputFiles.map(({ path, text }) => [path, text]));
  return {
    name: 'lazy-modules',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\./ }, ({ kind, importer, path }) => ({
        namespace: 'chunk',
        path: kind === 'entry-point' ? resolve(`${path}.js`) : join(importer, '..', path),
      }));
      onLoad({ filter: /./, namespace: 'chunk' }, async ({ path }) => ({ contents: await madeLazy(chunks.get(path)) }));

      // Node's `require` is too slow to call at each use, so its modules get a wrapper that remembers them.
      onResolve({ filter: /./, namespace: 'chunk' }, ({ path }) => ({ namespace: 'node', path }));
      onLoad({ filter: /./, namespace: 'node' }, ({ path }) => ({ contents: `module.exports = require('${path}')` }));
    },
  };
}

/** As CommonJS, with a `require` at each use of an import. `used` is how src/bin/bundle.ts counts the modules run. */
async function madeLazy(chunk) {
  // A plain object is much quicker to make than the getters that esbuild would export.
  const asObject = (_, names) => `EXPORTS = {${names.replace(/(\S+) as ([\w$]+)/g, '$2: $1')}};`;
  const prepared = chunk.replace(/^import ".*\/chunk-\w+\.js";$/gm, '').replace(/export \{([^}]*)\};\n$/, asObject);
  const { code } = await transform(prepared, { format: 'cjs' });
  const calls = new Map();
  return code
    .replace(/^var (import_\w+) = (require\(.*);$/gm, (_, name, call) => calls.set(name, `(${call})`) && '')
    .replace(/\bimport_\w+/g, (name) => calls.get(name) ?? name)
    .replace(/^EXPORTS =/m, 'used.modules++; module.exports =');
}
