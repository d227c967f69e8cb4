#!/usr/bin/env node
import type * as Cli from '../cli/main.ts';
import type * as Mcp from '../mcp/main.ts';
import { launchEnvironment, loadBundle } from './bundle.ts';
import { runHook } from './run-hook.ts';

const args: string[] = process.argv.slice(2);
const [command = '', ...rest] = args;

if (command === 'hook' && !rest.includes('--help') && !rest.includes('-h')) {
  runHook(rest);
} else if (command === 'mcp' && rest.length === 0) {
  // The SDK is as large as the rest of the program, and no other command should have to read it.
  const environment = launchEnvironment();
  loadBundle<typeof Mcp>('mcp-main', 'mcp', environment.home).exports.runMcp(environment);
} else {
  const environment = launchEnvironment();
  const { exports, saveCache } = loadBundle<typeof Cli>(
    'cli-main',
    command.match(/^[a-z]{1,12}$/)?.[0] ?? 'other',
    environment.home,
  );
  process.on('exit', (code) => code === 0 && saveCache());
  void exports.runCli(args, environment);
}
