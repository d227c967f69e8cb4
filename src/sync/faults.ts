import { messageOf, UserError } from '../memory/errors.ts';
import { oneLine, plainText } from '../memory/text.ts';
import type { Address } from './address.ts';

const TRY_AGAIN = 'Nothing is lost: the next sync goes on from here.';

/** By Node's, the driver's or PostgreSQL's code. The first match decides. */
const FAULTS: [code: RegExp, what: string, remedy: string][] = [
  [/^ECONNREFUSED$/, 'is not accepting connections', `Check that it is running, and its host and port. ${TRY_AGAIN}`],
  [/^(?:ENOTFOUND|EAI_AGAIN)$/, 'cannot be found', `Check the host's name and your network. ${TRY_AGAIN}`],
  [/TIMEOUT|TIMEDOUT|UNREACH/, 'did not answer in time', `Check your network. ${TRY_AGAIN}`],
  [/^(?:CONNECTION_|ECONNRESET|EPIPE|57P0|08)/, 'closed the connection', TRY_AGAIN],
  [/^28P01$/, 'refused the password', 'Check the role and the password in the address.'],
  [/^28/, 'refused this role', 'Check the role, and what pg_hba.conf allows it, with and without TLS.'],
  [/^3D000$/, 'does not exist', 'Create the database, or correct its name in the address.'],
  [
    /^42501$/,
    'is not open to this role',
    "Ask the database's owner to run `jotkeep sync --prepare`, and to grant you USAGE on the schema jotkeep.",
  ],
  [
    /^SSL_NOT_SUPPORTED$/,
    'offers no TLS',
    'Turn it on, or add ?sslmode=disable to the address if the network is safe.',
  ],
  [
    /CERT|SIGNATURE$|ISSUER/,
    'has a certificate that cannot be trusted',
    "Name its authority's file with ?sslrootcert=PATH, and use a host name that is on the certificate.",
  ],
  [/^(?:ENOENT|EACCES|EISDIR)$/, 'needs a file that cannot be read', 'Check the paths in the address.'],
  [/^(?:55P03|53300|40)/, 'is busy', TRY_AGAIN],
];

/** The error has no `cause`, since the driver's own can hold the address and the text that was being sent. */
export function explainServerFault(error: unknown, address: Address): UserError {
  const code = String((error as { code?: unknown } | null)?.code);
  const [, what, remedy] = FAULTS.find(([pattern]) => pattern.test(code)) ?? [code, 'reported an error', TRY_AGAIN];
  const said = oneLine(plainText(address.withoutPassword(messageOf(error) || code)), 300);
  return new UserError(`The database ${address.name} ${what} (${said}).`, remedy);
}
