import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { counted } from '../src/memory/text.ts';
import { questionsAbout } from './data/history.ts';
import { type Bench, timingOf } from './harness.ts';
import { COMMAND, type Home } from './home.ts';

const SEARCHES = 200;

export async function mcp(bench: Bench): Promise<void> {
  for (const size of bench.options.sizes) await mcpOn(bench, bench.homeWith(size), size);
}

async function mcpOn(bench: Bench, home: Home, size: number): Promise<void> {
  const server = spawn(process.execPath, [COMMAND, 'mcp'], { cwd: home.project, env: home.env });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const request = async (method: string, params: object): Promise<string> => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
    return String((await replies.next()).value);
  };

  const clientInfo = { name: 'bench', version: '1' };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  const samples: number[] = [];
  for (const query of questionsAbout(size, SEARCHES)) {
    const started = performance.now();
    const reply = await request('tools/call', { name: 'search', arguments: { query } });
    samples.push(performance.now() - started);
    if (!reply.includes('jotkeep-memory')) throw new Error(`"${query}" found nothing: ${reply}`);
  }

  const [{ median, p95 }, records] = [timingOf(samples), counted(size, 'record')];
  const atMost = (target: number): number | undefined => (size <= 100_000 ? target : undefined);
  bench.report(`MCP search, ${records}, p95`, p95, 'ms', {
    atMost: atMost(20),
    detail: `median ${median.toFixed(1)} ms`,
  });
  const status = `/proc/${server.pid}/status`;
  if (existsSync(status)) {
    const kilobytes = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1]);
    bench.report(`MCP server: memory held, ${records}`, kilobytes / 1024, 'MB', { atMost: atMost(80) });
  }
  server.stdin.end();
  await once(server, 'exit');
}
