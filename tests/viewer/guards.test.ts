import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { filledSandbox, viewerFor } from '../support/library.ts';
import { sandbox } from '../support/sandbox.ts';

/** Sends exactly these lines, which `fetch` would correct, and checks that the reply carries the content policy. */
async function send({ origin }, ...lines) {
  const socket = connect(Number(new URL(origin).port), '127.0.0.1');
  socket.write(`${[...lines, 'Connection: close'].join('\r\n')}\r\n\r\n`);
  const reply = await text(socket);
  expect(reply, lines[0].slice(0, 60)).toMatch(/^content-security-policy: default-src 'none'; script-src 'self';/im);
  expect(reply).not.toMatch(/^(set-cookie|access-control-[\w-]+):/im);
  return { status: Number(reply.split(' ')[1]), reply };
}

test('answers only its own page, and every reply carries the content policy', async () => {
  const viewer = await viewerFor(sandbox());
  const { port } = new URL(viewer.origin);
  const [host, key] = [`Host: 127.0.0.1:${port}`, `Authorization: Bearer ${viewer.key}`];
  const library = 'GET /api/library HTTP/1.1';
  const cases = [
    [200, 'GET / HTTP/1.1', host],
    [200, 'HEAD /app.js HTTP/1.1', host],
    [200, 'GET /answers/abc HTTP/1.1', host],
    [200, library, host, key, `Origin: ${viewer.origin}`],
    [200, library, `Host: localhost:${port}`, key],
    [200, library, host, key, 'Expect: miracles'],
    [403, library, `Host: shop.example:${port}`, key],
    [403, 'GET / HTTP/1.1', `Host: 127.0.0.1.shop.example:${port}`],
    [403, library, key],
    [403, library, host, key, 'Origin: https://shop.example'],
    [403, library, host, key, 'Origin: http://127.0.0.1:1'],
    [403, library, host, key, 'Origin: null'],
    [403, 'OPTIONS /api/library HTTP/1.1', host, 'Origin: https://shop.example'],
    [401, library, host],
    [401, library, host, `${key}x`],
    [401, library, host, `Cookie: key=${viewer.key}`],
    [401, `GET /api/library?key=${viewer.key} HTTP/1.1`, host],
    [401, 'GET /%61pi/library HTTP/1.1', host],
    [404, 'GET /api/records/abc/forget HTTP/1.1', host, key],
    [404, 'GET /../cli-main.cjs HTTP/1.1', host],
    [404, 'GET /answers.js HTTP/1.1', host],
    [404, 'POST / HTTP/1.1', host],
    [400, 'GET /api/search?limit=0 HTTP/1.1', host, key],
    [400, 'GET /api/lists/constructor HTTP/1.1', host, key],
    [400, 'GET * HTTP/1.1', host],
    [400, 'not a request'],
    [400, `GET /${'a'.repeat(20_000)} HTTP/1.1`, host],
  ];
  for (const [status, ...lines] of cases) {
    expect((await send(viewer, ...lines)).status, lines.join(' | ').slice(0, 200)).toBe(status);
  }
});

test('a key works for one launch alone, and nothing is read or erased without it', async () => {
  const box = await filledSandbox();
  const [first, second] = await Promise.all([viewerFor(box), viewerFor(box)]);
  const { id } = (await first.json('lists/answers/saved')).cards[0];
  const headers = [`Host: ${new URL(second.origin).host}`, `Authorization: Bearer ${first.key}`];
  for (const request of [`GET /api/records/${id}`, `POST /api/records/${id}/forget`]) {
    expect((await send(second, `${request} HTTP/1.1`, ...headers)).status).toBe(401);
  }
  const page = await send(second, `GET /answers/${id} HTTP/1.1`, headers[0]);
  expect(page.reply).not.toMatch(new RegExp(`basket|${second.key}`));
  expect((await second.json(`records/${id}`)).record.text).toContain('basket');
});

test.runIf(process.platform === 'linux')('listens on loopback alone', async () => {
  const { origin, child } = await viewerFor(sandbox());
  const port = Number(new URL(origin).port).toString(16).toUpperCase().padStart(4, '0');
  const listening = readFileSync(`/proc/${child.pid}/net/tcp`, 'utf8').match(
    new RegExp(`\\w+(?=:${port} \\S+ 0A)`, 'g'),
  );
  expect(listening).toEqual(['0100007F']);
});

test.runIf(process.platform === 'linux')('opens the browser without putting the key in any arguments', async () => {
  const box = sandbox();
  const opener = box.write(
    'bin/xdg-open',
    '#!/bin/sh\nprintf %s "$*" > "$HOME/draft" && mv "$HOME/draft" "$HOME/opened"\n',
  );
  chmodSync(opener, 0o755);
  const viewer = await viewerFor(box, { args: [], env: { PATH: `${dirname(opener)}:${box.env.PATH}` } });
  await expect.poll(() => existsSync(`${box.home}/opened`), { timeout: 20_000 }).toBe(true);

  const file = readFileSync(`${box.home}/opened`, 'utf8');
  expect(file).not.toContain(viewer.key);
  expect(readFileSync(file, 'utf8')).toContain(`url=${viewer.address}"`);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await viewer.stop()).toBe(0);
  expect(box.filesHolding(viewer.key)).toEqual([]);
});

test('says what to do about a port that is taken, or is no port', async () => {
  const box = sandbox();
  const { port } = new URL((await viewerFor(box)).origin);
  const taken = await box.run(['ui', '--no-open', '--port', port]);
  expect(taken).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(`Port ${port} is in use.`) });
  expect((await box.run(['ui', '--port', '70000'])).stderr).toContain('from 0 to 65535');
});
