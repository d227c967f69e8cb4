import { existsSync } from 'node:fs';
import type { Environment } from '../../memory/environment.ts';
import type { HostName } from '../../memory/records.ts';
import { Draft } from '../files/draft.ts';
import { type Runtime, runtimeIn } from '../layout.ts';
import { linkedNode, linkNode } from '../node-link.ts';
import { copyProgram } from '../runtime.ts';
import { type Finding, RUN_FIX } from './finding.ts';
import { tryHook, tryServer } from './trial.ts';

/** Whether the copy of jotkeep that these hosts run is there, works, and is this version. */
export function checkProgram({ home }: Environment, hosts: HostName[]): Finding[] {
  const runtime = runtimeIn(home);
  const fix = (): void => {
    copyOfProgram(runtime).commit();
    linkNode(runtime);
  };
  const problem = (status: Finding['status'], summary: string): Finding[] => [
    { check: 'program', status, summary, remedy: RUN_FIX, fix },
  ];

  if (!existsSync(runtime.hook))
    return problem('fault', `The copy of jotkeep that hosts run is missing from ${runtime.folder}.`);
  const node = linkedNode(runtime);
  if (!node) return problem('fault', 'The Node that the hooks ran on is gone.');
  const hookFailure = hosts.map((host) => tryHook(runtime, host)).find(Boolean);
  if (hookFailure) return problem('fault', `The installed hook does not work: ${hookFailure}`);
  const serverFailure = tryServer(runtime);
  if (serverFailure) return problem('fault', `The installed MCP server does not work: ${serverFailure}`);
  if (copyOfProgram(runtime).changedPaths().length > 0)
    return problem('warning', 'Hosts run another build of jotkeep than this one.');
  return [{ check: 'program', status: 'ok', summary: `The hook and the MCP server run, on ${node}.` }];
}

function copyOfProgram(runtime: Runtime): Draft {
  const draft = new Draft();
  copyProgram(draft, runtime);
  return draft;
}
