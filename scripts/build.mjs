import { rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: {
    jotkeep: 'src/bin/jotkeep.ts',
    hook: 'src/bin/hook.ts',
    'hook-main': 'src/hooks/main.ts',
    'cli-main': 'src/cli/main.ts',
  },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // The launchers run the bundles as plain scripts, which have `require` but no `import()`.
  supported: { 'dynamic-import': false },
  mainFields: ['module', 'main'],
  external: ['@photostructure/sqlite'],
  logLevel: 'warning',
});
