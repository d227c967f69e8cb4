import { commands } from './commands.ts';
import type { Suite } from './harness.ts';
import { hooks } from './hooks.ts';
import { host } from './host.ts';
import { growth, importing } from './import.ts';
import { locked } from './locked.ts';
import { mcp } from './mcp.ts';
import { sync } from './sync.ts';
import { viewer } from './viewer.ts';

export const SUITES: Record<string, Suite> = {
  hooks,
  commands,
  mcp,
  viewer,
  import: importing,
  locked,
  growth,
  sync,
  host,
};
