// Builds dist/, and the manifest that makes this package a Claude Code plugin. What it builds needs no node_modules.
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { noticesFor } from './build-notices.mjs';

const FOR_NODE = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
};

function bundleProgram() {
  return build({
    ...FOR_NODE,
    entryPoints: {
      jotkeep: 'src/bin/jotkeep.ts',
      hook: 'src/bin/hook.ts',
      'hook-main': 'src/hooks/main.ts',
      'cli-main': 'src/cli/main.ts',
      'import-thread': 'src/bin/import-thread.ts',
    },
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    // The launchers run the bundles as plain scripts, which have `require` but no `import()`.
    supported: { 'dynamic-import': false },
    alias: { 'node-gyp-build': './scripts/build-addon-loader.cjs' },
    metafile: true,
  });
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
const bundles = await Promise.all([bundleProgram()]);
copySqliteAddon();
await writePlugin();
writeFileSync('dist/NOTICES.txt', noticesFor(bundles));
