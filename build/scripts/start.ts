import { spawn } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { messageOf } from '../../app/contract/errors.ts';
import { obtainElectron, ROOT_SWITCHES } from './electron-runtime.ts';

const HEADLESS = 'npm run lull -- dream --notes build/sample-notes';
const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';

/** Ubuntu 24.04 and newer allow user namespaces, which Chromium's sandbox needs, only to programs with a profile. */
function explainAbort(executable: string): void {
  if (!existsSync(APPARMOR_SWITCH) || readFileSync(APPARMOR_SWITCH, 'utf8').trim() !== '1') return;
  // Not indented, so that it can be pasted into a shell.
  console.error(`
If Electron complained of its sandbox, the cause is AppArmor. Allow the sandbox once, then run npm start again:

sudo tee /etc/apparmor.d/lull-checkout <<'END'
abi <abi/4.0>,
include <tunables/global>
profile lull-checkout "${realpathSync(executable)}" flags=(unconfined) {
  userns,
}
END
sudo apparmor_parser -r /etc/apparmor.d/lull-checkout

Or install the deb from npm run dist, which brings its own profile. Do not turn the sandbox off.`);
}

try {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw new Error(`There is no display for the app. To dream without one, run: ${HEADLESS}`);
  const { executable } = obtainElectron();
  await import('./bundle.ts');

  // Terminals inside Electron editors set this, and it would turn the app into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const app = spawn(executable, ['.', ...ROOT_SWITCHES, ...process.argv.slice(2)], { stdio: 'inherit', env });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.kill(signal));
  app.on('exit', (code, signal) => {
    // Only afterwards: the switch stays on for someone who has the profile already.
    if (signal === 'SIGTRAP' || signal === 'SIGABRT') explainAbort(executable);
    process.exit(code ?? 1);
  });
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
