import { spawnSync } from 'node:child_process';
import { messageOf } from '../../app/contract/errors.ts';
import { skipNotices } from '../../test/support/needs.ts';
import { obtainElectron } from './electron-runtime.ts';

// Tests of the CLI and the app run what is built.
await import('./bundle.ts');

try {
  if (process.platform === 'linux' && !spawnSync('Xvfb', ['-help']).error)
    process.env.ELECTRON_OVERRIDE_DIST_PATH = obtainElectron().folder;
} catch (error) {
  console.error(messageOf(error));
}

const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, vitest, { stdio: 'inherit' }).status ?? 1;
for (const notice of skipNotices()) console.error(notice);
