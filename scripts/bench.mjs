import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';

// Node 20 cannot run TypeScript, so the benchmark is bundled first. It finds its packages in the checkout.
const folder = mkdtempSync(join(tmpdir(), 'jotkeep-bench-'));
const outfile = join(folder, 'bench.cjs');
await build({
  entryPoints: ['bench/main.ts'],
  outfile,
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  external: ['@photostructure/sqlite', 'playwright-core', 'vitest'],
  define: { 'import.meta.dirname': JSON.stringify(join(process.cwd(), 'tests/support')) },
  logLevel: 'warning',
});
const env = { ...process.env, NODE_PATH: join(process.cwd(), 'node_modules') };
const { status } = spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], { stdio: 'inherit', env });
rmSync(folder, { recursive: true });
process.exitCode = status ?? 1;
