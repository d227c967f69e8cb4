import { defineConfig } from 'vitest/config';

/** Suites that need a program beyond Node and git, each behind its own npm script. */
const SEPARATE_SUITES: string[] = ['host', 'browser', 'postgres', 'package'];

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['tests/**/*.test.ts'],
          exclude: SEPARATE_SUITES.map((name) => `tests/${name}/**`),
        },
      },
      ...SEPARATE_SUITES.map((name) => ({
        extends: true as const,
        test: { name, include: [`tests/${name}/**/*.test.ts`] },
      })),
    ],
  },
});
