#!/usr/bin/env node
import { runCachedScript } from './cached-script.ts';

/** What build/scripts/bundle.ts wraps program.ts in. A script has no `import` of its own. */
type Bundle = (
  importMeta: ImportMeta,
  importModule: (specifier: string) => Promise<unknown>,
) => typeof import('./program.ts');

function start(args: readonly string[]): void {
  // Help runs none of a command's code, so its cache must not be taken for the command's.
  const purpose = args.includes('--help') || args.includes('-h') ? 'help' : (args[0] ?? '');
  const { value, saveCache } = runCachedScript(new URL('program.js', import.meta.url), purpose);
  const { program } = (value as Bundle)(import.meta, (specifier) => import(specifier));
  const saveIfSuccessful = (): void => (process.exitCode ? undefined : saveCache());
  // Help ends the process at once, and a server may never get to end it.
  process.once('exit', saveIfSuccessful);
  void program.parseAsync().then(saveIfSuccessful);
}

// Nothing is loaded before this check: on an older Node, SQLite ends the process without a word.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (major > 22 || (major === 22 && minor >= 14)) {
  start(process.argv.slice(2));
} else {
  console.error(`lull: Node 22.14 or newer is needed, and this is Node ${process.versions.node}.`);
  process.exitCode = 1;
}
