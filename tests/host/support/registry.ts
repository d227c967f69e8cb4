import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { CHECKOUT } from '../../support/sandbox.ts';
import { sendJson } from './model.ts';

/** Packs the checkout as it is built now. Its `prepare` would rebuild it under the feet of other tests. */
export function packInto(folder) {
  const args = ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder];
  return join(folder, execFileSync('npm', args, { cwd: CHECKOUT, encoding: 'utf8' }).trim());
}

/** An npm registry on loopback that holds only this tarball. Returns its address. */
export async function registryOf(tarball) {
  const bytes = readFileSync(tarball);
  const manifest = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
  const { name, version } = manifest;
  const server = createServer(({ url, headers }, response) => {
    if (url === `/${name}.tgz`) return response.end(bytes);
    if (url !== `/${name}`) return sendJson(response, {}, 404);
    const integrity = `sha512-${createHash('sha512').update(bytes).digest('base64')}`;
    const dist = { tarball: `http://${headers.host}/${name}.tgz`, integrity };
    sendJson(response, { name, 'dist-tags': { latest: version }, versions: { [version]: { ...manifest, dist } } });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}
