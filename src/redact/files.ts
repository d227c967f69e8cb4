/** Files that hold nothing but secrets, whose contents are masked whatever they look like. */

import { compiled } from '../memory/patterns.ts';
import { MASK } from './rule.ts';

/** A cheap test, passed by every text that names such a file. */
export const MAY_NAME_SECRET_FILE: RegExp =
  /\.(?:env|dev\.vars|pem|key|p8|p12|pfx|ppk|jks|tfvars|tfstate|pgpass|npmrc|pypirc|htpasswd|my\.cnf|s3cfg|kube|docker|vault-token)|netrc|id_[rde]|credentials|secret|service.?account|auth\.json|kubeconfig|hosts\.yml|environ\b/i;

const SECRET_FILES = [
  /\/(?:\.env(?:rc|[._-][\w.*-]+|\*)?|[\w.*-]+(?<!process|meta)\.env|\.dev\.vars|proc\/\w+\/environ)$/,
  /\/(?:[^/.][^/[\]]*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore)|id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*)$/,
  /\/(?:[._]netrc|\.pgpass|\.npmrc|\.pypirc|\.htpasswd|\.my\.cnf|\.s3cfg|\.git-credentials|\.vault-token|kubeconfig)$/,
  /\/(?:\.aws\/credentials|\.gem\/credentials|\.kube\/config|\.docker\/config\.json|gh\/hosts\.yml|run\/secrets\/[^/]+)$/,
  /\/(?:[\w.-]*(?:credentials|secrets?)\.(?:json|ya?ml|toml|ini|txt|properties)|(?:client_secret|service.?account)[^/]*\.json)$/,
  /\/(?:\.[\w-]+\/auth\.json|[^/]+\.tf(?:vars|state)(?:\.json|\.backup)?)$/,
];

const SOURCE_OR_TEMPLATE = /[._-](?:example|sample|template|dist|schema)\b[^/]*$|\.(?:[cm]?[jt]s|md)$/;

export function isSecretFile(path: string): boolean {
  if (!compiled(MAY_NAME_SECRET_FILE).test(path)) return false;
  const end = `/${path.slice(-200).replaceAll('\\', '/').toLowerCase()}`;
  return SECRET_FILES.some((pattern) => pattern.test(end)) && !SOURCE_OR_TEMPLATE.test(end);
}

/** The start of a line that sets a variable, after any line number. */
const VARIABLE = /^[ \t]{0,16}(?:\d{1,9}[\t:→-] ?)?(?:export |declare -x )?[A-Z][A-Z\d_]{0,60}=(?=[^=])/;

/** Keeps only a variable's name, which is worth remembering and gives nothing away. */
export function maskLine(line: string): string {
  return line.trim() === '' ? line : (VARIABLE.exec(line)?.[0] ?? '') + MASK;
}

export function mapLines(text: string, change: (line: string) => string): string {
  return text.split('\n').map(change).join('\n');
}

export function maskDiff(diff: string): string {
  return mapLines(diff, (line) => (line === '@@' ? line : maskDiffLine(line)));
}

function maskDiffLine(line: string): string {
  return /^[ +-]/.test(line) ? line.charAt(0) + maskLine(line.slice(1)) : maskLine(line);
}

const SECTION_HEADING = /^(?:diff --git .* b\/|\+\+\+ (?:b\/)?|==> |\*\*\* (?:Add|Update) File: )(\S+)/;
const SEARCH_HIT = /^([^\s:]{1,300}?)(?::\d+:|-\d+-|:)(?=[^\s\d]|[ \t]+[\w"]+"?[:=])/;

/** Masks what an output itself attributes to a secret file: the hits of a search, and its part of a diff. */
export function maskQuotedFiles(output: string): string {
  if (!compiled(MAY_NAME_SECRET_FILE).test(output)) return output;
  let inSecretFile = false;
  return mapLines(output, (line) => {
    const heading = SECTION_HEADING.exec(line)?.[1];
    if (heading !== undefined) {
      inSecretFile = isSecretFile(heading);
      return line;
    }
    if (inSecretFile) return /^(?:--- |index |new file |deleted file |commit )/.test(line) ? line : maskDiffLine(line);
    const hit = SEARCH_HIT.exec(line);
    return hit && isSecretFile(hit[1] ?? '') ? hit[0] + maskLine(line.slice(hit[0].length)) : line;
  });
}
