export interface Settings {
  responses: {
    saveAt: number;
    askAt: number;
    contentSignals: boolean;
    folder: string | null;
    commitFiles: boolean;
    subagentFiles: boolean;
    notices: boolean;
    notifications: boolean;
  };
  recall: { sessionStart: boolean; afterCompaction: boolean; prompts: boolean; failures: boolean; subagents: boolean };
  exclude: { projects: string[]; paths: string[] };
  sync: { url: string | null; author: string | null; everything: boolean; onSessionEnd: boolean };
}

export const DEFAULT_SETTINGS: Settings = {
  responses: {
    saveAt: 5,
    askAt: 2,
    contentSignals: true,
    folder: null,
    commitFiles: false,
    subagentFiles: false,
    notices: true,
    notifications: true,
  },
  recall: { sessionStart: true, afterCompaction: true, prompts: true, failures: true, subagents: true },
  exclude: { projects: [], paths: [] },
  sync: { url: null, author: null, everything: false, onSessionEnd: false },
};
