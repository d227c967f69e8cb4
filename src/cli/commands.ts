import { command as contextCommand } from './commands/context.ts';
import { command as demoCommand } from './commands/demo.ts';
import { command as doctorCommand } from './commands/doctor.ts';
import { command as exportCommand } from './commands/export.ts';
import { command as failuresCommand } from './commands/failures.ts';
import { command as forgetCommand } from './commands/forget.ts';
import { command as hookCommand } from './commands/hook.ts';
import { command as importCommand } from './commands/import.ts';
import { command as installCommand } from './commands/install.ts';
import { command as listCommand } from './commands/list.ts';
import { command as mcpCommand } from './commands/mcp.ts';
import { command as overviewCommand } from './commands/overview.ts';
import { command as pauseCommand } from './commands/pause.ts';
import { command as projectsCommand } from './commands/projects.ts';
import { command as resumeCommand } from './commands/resume.ts';
import { command as saveCommand } from './commands/save.ts';
import { command as scoreCommand } from './commands/score.ts';
import { command as searchCommand } from './commands/search.ts';
import { command as sessionsCommand } from './commands/sessions.ts';
import { command as showCommand } from './commands/show.ts';
import { command as syncCommand } from './commands/sync.ts';
import { command as uiCommand } from './commands/ui.ts';
import { command as uninstallCommand } from './commands/uninstall.ts';
import type { CommandDefinition } from './definition.ts';

/** Every command, as help lists them. A run loads only the one that it needs. */
export const COMMANDS: Record<string, Record<string, () => CommandDefinition>> = {
  'Set up': {
    demo: () => demoCommand,
    install: () => installCommand,
    uninstall: () => uninstallCommand,
    doctor: () => doctorCommand,
    import: () => importCommand,
  },
  'Find and read': {
    search: () => searchCommand,
    context: () => contextCommand,
    overview: () => overviewCommand,
    list: () => listCommand,
    show: () => showCommand,
    failures: () => failuresCommand,
    sessions: () => sessionsCommand,
    projects: () => projectsCommand,
    ui: () => uiCommand,
  },
  'Keep and remove': {
    save: () => saveCommand,
    score: () => scoreCommand,
    forget: () => forgetCommand,
    pause: () => pauseCommand,
    resume: () => resumeCommand,
    export: () => exportCommand,
    sync: () => syncCommand,
  },
  'Called by agents': {
    hook: () => hookCommand,
    mcp: () => mcpCommand,
  },
};
