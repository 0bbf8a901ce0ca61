import { defineConfig } from 'vitest/config';

/** These start many processes, or a browser. `npm test` leaves them out, and `npm run test:slow` runs only these. */
const SLOW = [
  'test/{action,checkouts,contract,editor,soundness,transaction}/*.test.ts',
  'test/changes/{changed,hooks,incremental,init}.test.ts',
  'test/lint/{bad-input,cache,configuration,discovery,limits}.test.ts',
  'test/map/browser.test.ts',
  'test/plan-{gate,new,property}.test.ts',
  'test/{agent,apply-plan,breaking,edit,fix,gate,one-edit,release,upgrade,versions}.test.ts',
  'test/{manual-commands,output-schema,terminal-output}.test.ts',
];

export default defineConfig({
  define: { BUILD_ID: "'source'" },
  test: {
    projects: [
      { extends: true, test: { name: 'quick', include: ['test/**/*.test.ts'], exclude: SLOW } },
      { extends: true, test: { name: 'slow', include: SLOW } },
    ],
    maxWorkers: '100%',
    // Loading the source takes longer than most files' tests, so it is compiled once and loaded once for each worker.
    isolate: false,
    unstubEnvs: true,
    restoreMocks: true,
    experimental: { fsModuleCache: true },
    // Many tests start git and the built CLI, which is slow on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
