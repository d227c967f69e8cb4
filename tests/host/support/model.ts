import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface ModelServer<Body = unknown> {
  url: string;
  /** The body of every request that had one, in order. */
  requests: Body[];
  close(): void;
}

/** A stand-in for a model's API, on loopback. */
export async function serveModel<Body>(
  answer: (path: string, body: Body, response: ServerResponse) => unknown,
): Promise<ModelServer<Body>> {
  const requests: Body[] = [];
  const server = createServer(async (request, response) => {
    const source = await text(request).catch(() => '');
    if (!source) return void response.writeHead(404).end();
    const body: Body = JSON.parse(source);
    requests.push(body);
    await answer(request.url?.split('?')[0] ?? '', body, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, close: () => server.close().closeAllConnections() };
}

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

/** Server-sent events, each named after its `type` where it has one. */
export function sendEvents(response: ServerResponse, events: Record<string, unknown>[]): void {
  const frames = events.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
  );
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(frames.join(''));
}
