// Builds the package after `npm install` in a clone, and when it is installed from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// With --global, npm passes that flag on to its install in the clone, which then gets no build tools.
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund', {
    stdio: 'inherit',
  });
}
await import('./build.mjs');
