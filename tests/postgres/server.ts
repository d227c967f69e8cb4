/** A real PostgreSQL server in a scratch folder, on loopback alone. The benchmark starts one too. */

import { execFileSync } from 'node:child_process';
import { appendFileSync, chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const INSTALLED = '/usr/lib/postgresql';
/** PostgreSQL refuses to run as root. */
const NOBODY = 65_534;

/** `admin` is the superuser, and needs no password. Roles in the group `tls_only` are refused without TLS. */
const ACCESS = `
host all admin 127.0.0.1/32 trust
hostnossl all +tls_only 127.0.0.1/32 reject
host all all 127.0.0.1/32 scram-sha-256
`;

interface Postgres {
  port: number;
  /** Self-signed, for the name `localhost`. */
  certificate: string;
  /** Runs a client program, such as `psql` or `pg_dump`, as the superuser. */
  client(program: string, args: string[], input?: string): string;
  sql(statements: string, database?: string): string;
  start(): void;
  /** As a crash would. */
  stop(): void;
  remove(): void;
}

export async function startPostgres(settings = ''): Promise<Postgres> {
  const [version] = existsSync(INSTALLED) ? readdirSync(INSTALLED).sort((a, b) => Number(b) - Number(a)) : [];
  if (!version) throw new Error(`There is no PostgreSQL in ${INSTALLED}. Install Debian's package postgresql.`);
  const bin = join(INSTALLED, version, 'bin');
  const folder = mkdtempSync(join(tmpdir(), 'jotkeep-postgres-'));
  const data = join(folder, 'data');
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const env = { HOME: folder, PATH: `${bin}:/usr/bin:/bin`, LANG: 'C.UTF-8' };
  const run = (program: string, args: string[], input = ''): string =>
    execFileSync(program, args, {
      ...user,
      cwd: folder,
      env,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
    });

  const port = await freePort();
  const certificate = join(data, 'server.crt');
  run('initdb', ['--pgdata', data, '--username', 'admin', '--encoding', 'UTF8', '--no-sync']);
  const subject = '-subj /CN=localhost -addext subjectAltName=DNS:localhost';
  const request = `req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 ${subject}`.split(' ');
  run('openssl', [...request, '-keyout', join(data, 'server.key'), '-out', certificate]);
  writeFileSync(join(data, 'pg_hba.conf'), ACCESS);
  const listening = `listen_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = ''\nssl = on`;
  appendFileSync(join(data, 'postgresql.conf'), `${listening}\n${settings}\n`);

  const server: Postgres = {
    port,
    certificate,
    client: (program, args, input) => run(program, ['-h', '127.0.0.1', '-p', `${port}`, '-U', 'admin', ...args], input),
    sql: (statements, database = 'postgres') =>
      server.client('psql', ['-XAtq', '-v', 'ON_ERROR_STOP=1', database], statements).trim(),
    start: () => void run('pg_ctl', ['start', '--pgdata', data, '--log', join(folder, 'log')]),
    stop: () => void run('pg_ctl', ['stop', '--pgdata', data, '--mode', 'immediate']),
    remove(): void {
      if (existsSync(join(data, 'postmaster.pid'))) server.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  server.start();
  return server;
}

function freePort(): Promise<number> {
  return new Promise((resolve) => {
    const probe = createServer().listen(0, '127.0.0.1', () => {
      const { port } = probe.address() as AddressInfo;
      probe.close(() => resolve(port));
    });
  });
}
