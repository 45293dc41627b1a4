import { spawn } from 'node:child_process';
import { messageOf } from '../../app/contract/errors.ts';
import { obtainElectron, ROOT_SWITCHES } from './electron-runtime.ts';

const HEADLESS = 'npm run lull -- dream --notes build/sample-notes';

try {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw new Error(`There is no display for the app. To dream without one, run: ${HEADLESS}`);
  const { executable } = obtainElectron();
  await import('./bundle.ts');

  // Terminals inside Electron editors set this, and it would turn the app into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const app = spawn(executable, ['.', ...ROOT_SWITCHES, ...process.argv.slice(2)], { stdio: 'inherit', env });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.kill(signal));
  app.on('exit', (code) => process.exit(code ?? 1));
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
