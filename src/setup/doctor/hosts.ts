import type { Environment } from '../../memory/environment.ts';
import type { HostName } from '../../memory/records.ts';
import { readTextIfPresent } from '../../store/files.ts';
import { heartbeats } from '../../store/log.ts';
import { HOSTS } from '../definitions.ts';
import { JsonFile } from '../files/json-file.ts';
import { install, siteOf, wire } from '../install.ts';
import { mentionsRuntime, runsFrom } from '../launch.ts';
import { runtimeIn } from '../layout.ts';
import { obstaclesAt } from '../obstacles.ts';
import type { Outcome, Site } from '../parts/part.ts';
import { wiredHooks } from '../wired-hooks.ts';
import { type Finding, RUN_FIX } from './finding.ts';

const LACKS: Partial<Record<Outcome['action'], string>> = {
  added: 'Missing',
  updated: 'Altered or out of date',
  removed: 'Surplus',
};

/** `elsewhere` is an installation that uses another data folder. */
type Wiring = 'install' | 'plugin' | 'elsewhere';

/** How jotkeep got into a host, if it did. Throws if its hooks are in a file that has become invalid. */
export function wiringOf(environment: Environment, host: HostName): Wiring | null {
  const { files, draft } = siteOf(environment, host);
  const [hooks = '', servers = ''] = [files.hooks, files.servers].map((path) => readTextIfPresent(path) ?? '');
  if (!mentionsRuntime(hooks) && !mentionsRuntime(servers)) {
    return /"jotkeep@[^"]+"\s*:\s*true/.test(hooks) ? 'plugin' : null;
  }
  const [first] = wiredHooks(new JsonFile(draft, files.hooks).get(['hooks']));
  return first && !runsFrom(first.handler, runtimeIn(environment.home)) ? 'elsewhere' : 'install';
}

export function checkHost(environment: Environment, host: HostName, wiring: Wiring): Finding[] {
  const site = siteOf(environment, host);
  if (wiring === 'elsewhere') {
    const summary = `The hooks in ${site.files.hooks} keep their memory somewhere other than ${environment.home}.`;
    const remedy = `Set JOTKEEP_HOME as it was at install, or run \`jotkeep install --host ${host}\` to use this folder.`;
    return [{ check: host, status: 'fault', summary, remedy }];
  }
  const wired: Finding =
    wiring === 'plugin' ? { check: host, status: 'ok', summary: 'The plugin is enabled.' } : checkParts(site);
  const obstacles = obstaclesAt(site).map(
    ({ cause, remedy, isRoutine }): Finding => ({
      check: host,
      status: isRoutine ? 'warning' : 'fault',
      summary: cause,
      remedy,
    }),
  );
  return [wired, ...obstacles, lastSuccesses(site)];
}

function checkParts(site: Site): Finding {
  const { environment, host } = site;
  const details = wire(site).flatMap(({ action, what, path }) =>
    LACKS[action] ? [`${LACKS[action]}: ${what}, in ${path}`] : [],
  );
  if (details.length === 0) return { check: host, status: 'ok', summary: `Wired into ${HOSTS[host].title}.` };
  const summary = `Only partly wired into ${HOSTS[host].title}.`;
  return { check: host, status: 'fault', summary, details, remedy: RUN_FIX, fix: () => install(environment, host) };
}

function lastSuccesses({ environment, host }: Site): Finding {
  const { title, hooks } = HOSTS[host];
  const beats = heartbeats(environment.home).filter((beat) => beat.host === host);
  const last = Object.fromEntries(
    hooks.map(({ event }) => [event, beats.find((beat) => beat.event === event)?.at ?? null]),
  );
  if (beats.length > 0) return { check: host, status: 'ok', summary: 'Each hook last succeeded:', last_success: last };
  return { check: host, status: 'warning', summary: 'No hook has run yet.', remedy: `Start a new ${title} session.` };
}
