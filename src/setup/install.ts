import { existsSync } from 'node:fs';
import type { Environment } from '../memory/environment.ts';
import type { HostName } from '../memory/records.ts';
import { HOSTS } from './definitions.ts';
import { Draft } from './files/draft.ts';
import { installedAtPath, runtimeIn } from './layout.ts';
import { linkedNode, linkNode } from './node-link.ts';
import { type Obstacle, obstaclesAt } from './obstacles.ts';
import { dumpPart } from './parts/dump.ts';
import { hooksPart } from './parts/hooks.ts';
import type { Outcome, Part, Site } from './parts/part.ts';
import { serverPart } from './parts/server.ts';
import { copyProgram } from './runtime.ts';

const PARTS: Part[] = [hooksPart, dumpPart, serverPart];

interface Installation {
  outcomes: Outcome[];
  obstacles: Obstacle[];
  /** As opposed to a repeat, a repair or an upgrade. */
  isFirst: boolean;
}

/** Wires jotkeep into a host. If any of its files cannot be edited, none is changed. */
export function install(environment: Environment, host: HostName): Installation {
  const site = siteOf(environment, host);
  const runtime = runtimeIn(environment.home);
  // First, so that it is in place before any hook names it.
  copyProgram(site.draft, runtime);
  const isCurrent = site.draft.changedPaths().length === 0 && linkedNode(runtime) === process.execPath;
  const action = isCurrent ? 'unchanged' : existsSync(runtime.hook) ? 'updated' : 'added';
  const outcomes = wire(site);
  const since = installedAtPath(environment.home, host);
  const isFirst = site.draft.read(since) === null;
  if (isFirst) site.draft.write(since, new Date().toISOString());
  site.draft.commit();
  linkNode(runtime);
  const copy: Outcome = { what: 'a copy of jotkeep', path: runtime.folder, action };
  return { outcomes: [copy, ...outcomes], obstacles: obstaclesAt(site), isFirst };
}

/** Takes out what `install` put in the host's files. The data folder stays, and open sessions can still run its hook. */
export function uninstall(environment: Environment, host: HostName): Outcome[] {
  const site = siteOf(environment, host);
  const outcomes = PARTS.flatMap((part) => part.unwire(site));
  site.draft.remove(installedAtPath(environment.home, host));
  site.draft.commit();
  return outcomes;
}

/** Drafts an installation. What is not `unchanged` is what the host lacks. */
export function wire(site: Site): Outcome[] {
  return PARTS.flatMap((part) => part.wire(site));
}

export function siteOf(environment: Environment, host: HostName): Site {
  return { environment, host, files: HOSTS[host].files(environment), draft: new Draft() };
}
