/**
 * Compiles the optional desktop-idle module for the project's Node, which `lull watch` reads idle time with.
 * npm would compile it for the system's Node. Everything else works without it, so a failure is only reported.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, globSync } from 'node:fs';
import { resolve } from 'node:path';

const MODULE = 'node_modules/desktop-idle';

function loads(): boolean {
  return spawnSync(process.execPath, ['--eval', 'require("desktop-idle")']).status === 0;
}

function compile(): void {
  // The `node` package brings its headers along; without them, node-gyp downloads a set.
  const [headers] = globSync('node_modules/node/node_modules/*/include');
  spawnSync(process.execPath, ['node_modules/node-gyp/bin/node-gyp.js', 'rebuild', '--directory', MODULE], {
    env: { ...process.env, ...(headers && { npm_config_nodedir: resolve(headers, '..') }) },
  });
}

if (existsSync(MODULE) && !loads()) {
  compile();
  if (!loads())
    console.error(
      'The optional desktop-idle module was not compiled; only `lull watch` needs it. See docs/development.md.',
    );
}
