/** desktop-idle uses V8's own API, so Node and Electron each need a build. Lull works without either. */
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, globSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ElectronRuntime } from './electron-runtime.ts';

const INSTALLED = 'node_modules/desktop-idle';
const FOR_ELECTRON = 'dist/desktop-idle';

function compile(folder: string, settings: NodeJS.ProcessEnv): boolean {
  const nodeGyp = ['node_modules/node-gyp/bin/node-gyp.js', 'rebuild', '--directory', folder];
  // In node-gyp, npm's settings in the environment overrule the command line.
  return spawnSync(process.execPath, nodeGyp, { env: { ...process.env, ...settings } }).status === 0;
}

function loads(): boolean {
  return spawnSync(process.execPath, ['--eval', 'require("desktop-idle")']).status === 0;
}

/** For `lull watch` on the project's Node; npm itself would compile for the system's. */
export function compileForNode(): void {
  if (!existsSync(INSTALLED) || loads()) return;
  // The `node` package brings its headers along. Without them, node-gyp downloads a set.
  const [headers] = globSync('node_modules/node/node_modules/*/include');
  compile(INSTALLED, headers ? { npm_config_nodedir: resolve(headers, '..') } : {});
  if (!loads())
    console.error(
      'The optional desktop-idle was not compiled. Only `lull watch` needs it; see docs/install.md.',
    );
}

/** Leaves a copy for electron-builder.yml to pick up. Electron's headers come from where its runtime does. */
export function compileForElectron({ official, version }: ElectronRuntime): boolean {
  rmSync(FOR_ELECTRON, { recursive: true, force: true });
  if (!official || !existsSync(INSTALLED)) return false;
  cpSync(INSTALLED, FOR_ELECTRON, { recursive: true });
  const compiled = compile(FOR_ELECTRON, {
    npm_config_nodedir: undefined,
    npm_config_target: version,
    npm_config_disturl: 'https://electronjs.org/headers',
  });
  if (!compiled) rmSync(FOR_ELECTRON, { recursive: true });
  return compiled;
}
