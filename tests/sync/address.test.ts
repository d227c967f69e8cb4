import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/memory/settings.ts';
import { readAddress } from '../../src/sync/address.ts';

const read = (JOTKEEP_SYNC_URL, variables = {}) =>
  readAddress({ settings: DEFAULT_SETTINGS, environment: { variables: { JOTKEEP_SYNC_URL, ...variables } } });

test.each([
  ['postgres://sam@db.example.com/memory', {}, 'verify-full'],
  ['postgres://127.0.0.1.example.com/memory', {}, 'verify-full'],
  ['postgres://localhost/memory?host=db.example.com', {}, 'verify-full'],
  ['postgres:///memory', { PGHOST: 'db.example.com' }, 'verify-full'],
  ['postgres://db.example.com/memory?sslmode=disable', {}, 'disable'],
  ['postgres://db.example.com/memory', { PGSSLMODE: 'require' }, 'require'],
  [' postgresql://[::1]:5433/memory\n', {}, 'disable'],
  ['postgres:///memory?host=/run/postgresql', {}, 'disable'],
])('%j with %j has the TLS mode %s', (url, variables, mode) => {
  expect(new URL(read(url, variables).url).searchParams.get('sslmode')).toBe(mode);
});

test.each([
  'postgres://sam:12/34@db/memory',
  'postgres://sam:12?34@db/memory',
  'postgres://sam:12#34@db/memory',
  'mysql://sam:1234@db/memory',
  'host=db password=1234',
])('%s is refused without being quoted', (url) => {
  expect(() => read(url)).toThrow(/^The sync address is not a valid PostgreSQL address\.$/);
});

test('the password is in neither the name nor a message', () => {
  for (const url of ['postgres://sam:a%2Fb@db/memory', 'postgres://sam@db/memory?password=a%2Fb']) {
    expect(read(url).name).toBe('sam@db:5432/memory');
    expect(read(url).withoutPassword('no a/b')).toBe('no [redacted]');
  }
});
