// Runs after `npm install`. Plain JavaScript, since without the dev dependencies this is the system's Node.
import { execSync } from 'node:child_process';
import console from 'node:console';
import { existsSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

const npm = (words) => execSync(`npm ${words}`, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/**
 * For `npm install -g` of a git URL, npm prepares its temporary clone by a second global install. That leaves a link
 * to the clone where the command belongs, and the clone is then deleted (npm/cli#3692). So a copy takes its place.
 */
function replaceLinkToClone() {
  const place = join(npm('root --global').trim(), 'lull');
  const isLinked = existsSync(place) && realpathSync(place) === realpathSync('.');
  if (!process.env._PACOTE_NO_PREPARE_ || !isLinked) return;
  unlinkSync(place);
  npm('install --global --install-links .');
}

if (existsSync('node_modules/esbuild')) {
  const { mendLockfile } = await import('./mend-lockfile.ts');
  mendLockfile();
  await import('./bundle.ts');
  const { compileForNode } = await import('./desktop-idle.ts');
  compileForNode();
} else if (process.env.npm_config_global === 'true') {
  // A global install leaves out the build tools. This one brings them, and runs this script again.
  npm('install --global=false --location=project --include=dev --prefix=.');
  replaceLinkToClone();
} else {
  console.error(
    'Lull is built with its dev dependencies, which npm has left out. Run `npm install --include=dev`.',
  );
  process.exit(1);
}
