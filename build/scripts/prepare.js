// Runs after `npm install`. Plain JavaScript, since without the dev dependencies this is the system's Node.
import console from 'node:console';
import { existsSync } from 'node:fs';
import process from 'node:process';

if (!existsSync('node_modules/esbuild')) {
  console.error(
    'Lull is built with its dev dependencies, which npm has left out, as it does for `npm install -g` of a git URL ' +
      'or a new clone. Run `npm pack URL` (in a clone, `npm install && npm pack`), then `npm install -g ./lull-*.tgz`.',
  );
  process.exit(1);
}

const { mendLockfile } = await import('./mend-lockfile.ts');
mendLockfile();
await import('./bundle.ts');
const { compileForNode } = await import('./desktop-idle.ts');
compileForNode();
