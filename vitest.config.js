import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Many tests start git and the built CLI, which is slow on a busy machine.
  test: { maxWorkers: '100%', include: ['test/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
