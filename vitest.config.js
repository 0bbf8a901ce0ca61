import { defineConfig } from 'vitest/config';

/** `npm test` leaves these out, and `npm run test:slow` runs only these. */
const SLOW = ['test/map/browser.test.ts'];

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
