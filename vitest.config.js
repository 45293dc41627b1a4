import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { defineConfig } from 'vitest/config';

// No test may read the real global instructions of whoever runs it.
process.env.CLAUDE_CONFIG_DIR = join(tmpdir(), 'lull-test-no-claude');

const REAL_MODEL = 'test/**/*.model.test.ts';

/**
 * The groups run in their order, and those of one order share its workers. The desktop tests mostly wait, each for
 * idleness on a display of its own. The other heavy ones keep about one core busy each. A package test builds `out/`
 * anew, so no test that uses it may run beside one; those of a clone have their own.
 */
const heavy = (name, { groupOrder, maxWorkers }, include, exclude = []) => ({
  test: {
    name,
    include,
    exclude,
    maxWorkers,
    sequence: { groupOrder },
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
const TWO_AT_A_TIME = { groupOrder: 2, maxWorkers: 2 };
const WINDOW = 'test/desktop/window/**/*.test.ts';
const SLOW_INSTALLS = ['test/package/app.test.ts', 'test/package/clone.test.ts'];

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
      heavy('desktop', { groupOrder: 1, maxWorkers: 3 }, ['test/desktop/**/*.test.ts'], [REAL_MODEL, WINDOW]),
      heavy('pages', TWO_AT_A_TIME, [WINDOW], [REAL_MODEL]),
      heavy('model', TWO_AT_A_TIME, [REAL_MODEL], ['test/package/**']),
      heavy('windows', TWO_AT_A_TIME, ['test/windows/**/*.test.ts']),
      heavy('package', { groupOrder: 3, maxWorkers: 1 }, ['test/package/**/*.test.ts'], SLOW_INSTALLS),
      heavy('installs', { groupOrder: 4, maxWorkers: 2 }, SLOW_INSTALLS),
    ],
  },
});
