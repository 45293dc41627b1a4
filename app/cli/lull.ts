#!/usr/bin/env node
import { runCachedScript } from './cached-script.ts';

/** What build/scripts/bundle.ts wraps program.ts in. A script has no `import` of its own. */
type Bundle = (
  importMeta: ImportMeta,
  importModule: (specifier: string) => Promise<unknown>,
) => typeof import('./program.ts');

// Nothing is loaded before this check: on an older Node, SQLite ends the process without a word.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (major > 22 || (major === 22 && minor >= 14)) {
  const { value, saveCache } = runCachedScript(new URL('program.js', import.meta.url), process.argv[2] ?? '');
  const { program } = (value as Bundle)(import.meta, (specifier) => import(specifier));
  void program.parseAsync().then(() => process.exitCode || saveCache());
} else {
  console.error(`lull: Node 22.14 or newer is needed, and this is Node ${process.versions.node}.`);
  process.exitCode = 1;
}
