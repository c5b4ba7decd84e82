import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/unit/**/*.test.js'],
    setupFiles: ['tests/unit/platform.js'],
    // Files share a thread's modules, so that the engine is compiled once for each thread and not once for each file.
    pool: 'threads',
    isolate: false,
    // The tests mostly wait for timers, so more files can run at once than there are cores.
    maxWorkers: 4,
    // Generous, because no test may depend on how fast the machine is.
    testTimeout: 180_000,
    expect: { poll: { timeout: 90_000, interval: 5 } },
  },
});
