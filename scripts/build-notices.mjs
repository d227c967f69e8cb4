import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** The licence of every package that has code in these esbuild results. */
export function noticesFor(bundles) {
  const outputs = bundles.flatMap(({ metafile }) => Object.values(metafile.outputs));
  const inputs = outputs.flatMap((output) => Object.entries(output.inputs));
  const folders = inputs.flatMap(
    ([path, { bytesInOutput }]) => (bytesInOutput > 0 && path.match(PACKAGE_FOLDER)?.[0]) || [],
  );
  const notices = [...new Set(folders)].map(noticeOf).sort();
  return ['jotkeep bundles the packages below, each under its own licence.\n', ...notices].join(
    `\n${'-'.repeat(80)}\n`,
  );
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|unlicense|copying|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (texts.length === 0 && license !== 'Unlicense')
    throw new Error(`${name} is bundled, but has no licence file to ship.`);
  return `${[`${name} ${version} (${license})`, ...texts].join('\n\n')}\n`;
}
