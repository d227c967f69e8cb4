import type { CommandDefinition } from './definition.ts';

/** Every command, as help lists them. A run loads only the one that it needs. */
export const COMMANDS: Record<string, Record<string, () => Promise<{ command: CommandDefinition }>>> = {
  'Set up': {
    demo: () => import('./commands/demo.ts'),
    install: () => import('./commands/install.ts'),
    uninstall: () => import('./commands/uninstall.ts'),
    doctor: () => import('./commands/doctor.ts'),
    import: () => import('./commands/import.ts'),
  },
  'Find and read': {
    search: () => import('./commands/search.ts'),
    context: () => import('./commands/context.ts'),
    overview: () => import('./commands/overview.ts'),
    list: () => import('./commands/list.ts'),
    show: () => import('./commands/show.ts'),
    failures: () => import('./commands/failures.ts'),
    sessions: () => import('./commands/sessions.ts'),
    projects: () => import('./commands/projects.ts'),
    ui: () => import('./commands/ui.ts'),
  },
  'Keep and remove': {
    save: () => import('./commands/save.ts'),
    score: () => import('./commands/score.ts'),
    forget: () => import('./commands/forget.ts'),
    pause: () => import('./commands/pause.ts'),
    resume: () => import('./commands/resume.ts'),
    export: () => import('./commands/export.ts'),
    sync: () => import('./commands/sync.ts'),
  },
  'Called by agents': {
    hook: () => import('./commands/hook.ts'),
    mcp: () => import('./commands/mcp.ts'),
  },
};
