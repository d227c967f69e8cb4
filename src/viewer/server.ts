import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { hasCode, UserError } from '../memory/errors.ts';
import { type ApiOptions, createApi } from './api.ts';
import { bearsKey, objectionTo, POLICY_HEADERS } from './guards.ts';
import type { Refusal } from './shapes.ts';

interface ViewerOptions extends ApiOptions {
  /** 0 picks a free one. */
  port: number;
}

interface Viewer {
  /** A path's whole address. The key is in the fragment, which a browser sends nowhere. */
  addressOf(path: string): string;
  close(): void;
}

const LOOPBACK = '127.0.0.1';
const ASSETS: Record<string, string> = {
  'app.js': 'text/javascript',
  'app.css': 'text/css',
  'icon.svg': 'image/svg+xml',
};
const PAGES = '/:section{search|answers|sessions|failures|decisions|records}/:id?';

export async function startViewer(options: ViewerOptions): Promise<Viewer> {
  const key = randomBytes(24).toString('base64url');
  const answer = getRequestListener(createApp(options, key).fetch);
  const receive = (request: IncomingMessage, response: ServerResponse): void => {
    for (const [name, value] of POLICY_HEADERS) response.setHeader(name, value);
    const objection = objectionTo(request);
    if (objection) response.writeHead(403, { 'Content-Type': 'text/plain' }).end(`${objection}\n`);
    else void answer(request, response);
  };
  // Left to itself, Node answers a missing Host, an Expect and a malformed request without the policy.
  const server = createServer({ requireHostHeader: false }, receive)
    .on('checkExpectation', receive)
    .on('clientError', refuseMalformed);

  try {
    await once(server.listen(options.port, LOOPBACK), 'listening');
  } catch (error) {
    if (!hasCode(error, 'EADDRINUSE', 'EACCES')) throw error;
    const cause = `Port ${options.port} is ${hasCode(error, 'EACCES') ? 'not yours to use' : 'in use'}.`;
    throw new UserError(cause, 'Choose another, or leave out --port to get a free one.', { cause: error });
  }
  const { port } = server.address() as AddressInfo;
  return {
    addressOf: (path) => `http://${LOOPBACK}:${port}${path}#key=${key}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** The page itself is the same for everyone and holds no memory, so only the API asks for the key. */
function createApp(options: ApiOptions, key: string): Hono {
  const app = new Hono();
  const serve = (paths: string[], name: string, type: string): void => {
    const text = readFileSync(join(__dirname, 'web', name), 'utf8');
    app.on('GET', paths, (context) => context.body(text, 200, { 'Content-Type': `${type}; charset=utf-8` }));
  };
  serve(['/', PAGES], 'index.html', 'text/html');
  for (const [name, type] of Object.entries(ASSETS)) serve([`/${name}`], name, type);

  app.use('/api/*', async (context, next) => {
    if (bearsKey(context.req.header('Authorization'), key)) return next();
    const remedy = 'Open the address that `jotkeep ui` printed. Each launch has a key of its own.';
    return context.json<Refusal>({ message: 'This tab has no key to the viewer.', remedy }, 401);
  });
  return app.route('/api', createApi(options));
}

function refuseMalformed(_error: Error, socket: Duplex): void {
  const headers = [...POLICY_HEADERS].map(([name, value]) => `${name}: ${value}\r\n`).join('');
  if (socket.writable) socket.end(`HTTP/1.1 400 Bad Request\r\n${headers}Connection: close\r\n\r\n`);
  else socket.destroy();
}
