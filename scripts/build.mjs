// Builds dist/, and the manifest that makes this package a Claude Code plugin. What it builds needs no node_modules.
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { noticesFor } from './build-notices.mjs';
import { buildWeb } from './build-web.mjs';
import { lazyModules, splitIntoModules } from './lazy-modules.mjs';

/** `npm run build -- --readable` is for profiling and debugging. */
const minify = !process.argv.includes('--readable');

const FOR_NODE = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
};

const PROGRAM = {
  ...FOR_NODE,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  // The launchers run the bundles as plain scripts, which have `require` but no `import()`.
  supported: { 'dynamic-import': false },
  metafile: true,
};

const LIGHT_COMMANDER = {
  name: 'light-commander',
  setup({ onResolve }) {
    onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      importer.includes(join('node_modules', 'commander'))
        ? { path: resolve('scripts/stand-ins/child-process.cjs') }
        : null,
    );
  },
};

const modules = await splitIntoModules({
  ...FOR_NODE,
  alias: { 'node-gyp-build': './scripts/stand-ins/node-gyp-build.cjs' },
  plugins: [LIGHT_COMMANDER],
  minifyIdentifiers: minify,
  metafile: true,
});

function bundleLaunchers() {
  return build({ ...PROGRAM, entryPoints: ['src/bin/jotkeep.ts', 'src/bin/hook.ts', 'src/bin/import-thread.ts'] });
}

/** What src/bin/bundle.ts loads. Every run reads one whole, so each is small, ASCII and wrapped already. */
async function bundleProgram() {
  const result = await build({
    ...PROGRAM,
    entryPoints: {
      'hook-main': './src/hooks/main.ts',
      'cli-main': './src/cli/main.ts',
      'mcp-main': './src/mcp/main.ts',
    },
    plugins: [lazyModules(modules)],
    banner: { js: '(function (module, require, __dirname, used) { "use strict";' },
    footer: { js: '})' },
    minify,
    legalComments: 'none',
    write: false,
  });
  // esbuild escapes strings, but leaves regular expressions as they are.
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  for (const { path, text } of result.outputFiles) writeFileSync(path, text.replace(/[\u0080-\uffff]/g, escaped));
  return result;
}

/** Claude Code installs a plugin without its dependencies, so the SQLite add-on's binaries travel in dist/. */
function copySqliteAddon() {
  const prebuilds = 'node_modules/@photostructure/sqlite/prebuilds';
  for (const system of readdirSync(prebuilds)) {
    for (const name of readdirSync(join(prebuilds, system))) {
      cpSync(join(prebuilds, system, name), `dist/sqlite/${system}${name.includes('musl') ? '-musl' : ''}.node`);
    }
  }
}

async function writePlugin() {
  const { outputFiles } = await build({
    ...FOR_NODE,
    entryPoints: ['src/setup/plugin.ts'],
    format: 'esm',
    write: false,
  });
  const { pluginFiles } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  for (const [path, text] of Object.entries(pluginFiles())) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const bundles = await Promise.all([bundleLaunchers(), bundleProgram(), buildWeb()]);
copySqliteAddon();
await writePlugin();
writeFileSync('dist/NOTICES.txt', noticesFor([modules, ...bundles]));
