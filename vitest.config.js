import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { defineConfig } from 'vitest/config';

// No test may read the real global instructions of whoever runs it.
process.env.CLAUDE_CONFIG_DIR = join(tmpdir(), 'lull-test-no-claude');

const REAL_MODEL = 'test/**/*.model.test.ts';

/**
 * Tests that run the real app, a real model or a packager need the machine to themselves, so these groups
 * follow the unit tests and each other, one file at a time.
 */
const alone = (name, groupOrder, include, exclude = []) => ({
  test: {
    name,
    include,
    exclude,
    fileParallelism: false,
    sequence: { groupOrder },
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: ['test/{desktop,package,windows}/**', REAL_MODEL],
          testTimeout: 60_000,
          hookTimeout: 60_000,
          // The default leaves a core free, which is half of a small machine.
          maxWorkers: '100%',
        },
      },
      alone('desktop', 1, ['test/desktop/**/*.test.ts'], [REAL_MODEL]),
      alone('model', 2, [REAL_MODEL], ['test/package/**']),
      alone('windows', 3, ['test/windows/**/*.test.ts']),
      alone('package', 4, ['test/package/**/*.test.ts']),
    ],
  },
});
