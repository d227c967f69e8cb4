import { unescape as decoded } from 'node:querystring';
import type { Memory } from '../capture/memory.ts';
import { UserError } from '../memory/errors.ts';
import { MASK } from '../redact/rule.ts';

export interface Address {
  /** For the driver alone: it holds the password. */
  url: string;
  /** Safe to show and to store. */
  name: string;
  withoutPassword(text: string): string;
}

const THIS_MACHINE = /^(?:localhost|127(?:\.\d+){3}|\[?::1\]?|\/.*|%2f.*|)$/i;
const FORM =
  'Write it as postgres://role:password@host:5432/database, with any of / ? # @ % in the password percent-encoded.';

export function configuredUrl({ environment, settings }: Pick<Memory, 'environment' | 'settings'>): string | null {
  return environment.variables.JOTKEEP_SYNC_URL?.trim() || settings.sync.url?.trim() || null;
}

export function readAddress(memory: Pick<Memory, 'environment' | 'settings'>): Address {
  const given = configuredUrl(memory);
  if (given === null) {
    throw new UserError('No database is set for sync.', 'Set JOTKEEP_SYNC_URL, or sync.url in the settings.');
  }
  const url = URL.canParse(given) ? new URL(given) : null;
  // An `@` further on means that the password was split, and that a part of it would pass for a host or a database.
  if (!url || !/^postgres(?:ql)?:\/\//.test(url.href) || url.hash || `${url.pathname}${url.search}`.includes('@')) {
    throw new UserError('The sync address is not a valid PostgreSQL address.', FORM);
  }

  const { variables } = memory.environment;
  const query = url.searchParams;
  const host = query.get('host') || url.hostname || variables.PGHOST || '';
  if (!query.has('sslmode') && !query.has('ssl')) {
    const wantsTls = !THIS_MACHINE.test(host) || query.has('sslrootcert');
    query.set('sslmode', variables.PGSSLMODE || (wantsTls ? 'verify-full' : 'disable'));
  }

  const role = query.get('user') ?? decoded(url.username);
  const port = query.get('port') ?? url.port;
  const passwords = [url.password, decoded(url.password), query.get('password'), variables.PGPASSWORD];
  return {
    url: url.href,
    name: `${role && `${role}@`}${host || 'localhost'}:${port || 5432}/${query.get('dbname') ?? url.pathname.slice(1)}`,
    withoutPassword: (text) =>
      passwords.reduce<string>((safe, password) => (password ? safe.replaceAll(password, MASK) : safe), text),
  };
}
