import { build } from 'esbuild';

/** Writes the viewer's page to dist/web, and returns esbuild's result, which names the packages that went into it. */
export function buildWeb() {
  return build({
    entryPoints: [
      { in: 'web/main.tsx', out: 'app' },
      { in: 'web/styles/index.css', out: 'app' },
      { in: 'web/index.html', out: 'index' },
      { in: 'web/icon.svg', out: 'icon' },
    ],
    outdir: 'dist/web',
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox125', 'safari17.5'],
    metafile: true,
    logLevel: 'warning',
  });
}
