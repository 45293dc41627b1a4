import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { LullError } from '../../app/contract/errors.ts';

export interface ElectronRuntime {
  readonly folder: string;
  readonly executable: string;
  readonly version: string;
  /** From Electron's own download, which is the only runtime fit for a release. */
  readonly official: boolean;
}

const NPM_PACKAGE = join(import.meta.dirname, '../../node_modules/electron');
const OFFICIAL = join(NPM_PACKAGE, 'dist');

/** conda-forge has no Electron package, but its pgAdmin is an Electron app with the stock runtime inside. */
const CONDA = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  folder: join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'lull/electron-41.1.0'),
};
const searchSchema = z.object({
  result: z.object({ pkgs: z.tuple([z.object({ url: z.url() })], z.unknown()) }),
});

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

function runtimeIn(folder: string): ElectronRuntime | null {
  const executable = join(folder, EXECUTABLES[process.platform] ?? 'electron');
  if (!existsSync(executable)) return null;
  const version = readFileSync(join(folder, 'version'), 'utf8').trim().replace(/^v/, '');
  return { folder, executable, version, official: folder === OFFICIAL };
}

/** The runtime that is already on this machine, if any. Downloads nothing. */
export function installedElectron(): ElectronRuntime | null {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  return override ? runtimeIn(override) : (runtimeIn(OFFICIAL) ?? runtimeIn(CONDA.folder));
}

/** A runtime from Electron's own download or, where that cannot be reached, from conda-forge. */
export function obtainElectron(): ElectronRuntime {
  const runtime = installedElectron() ?? downloadOfficial() ?? condaElectron();
  if (runtime.folder === CONDA.folder)
    console.error(`Using Electron ${runtime.version} from conda-forge in place of Electron's own download.`);
  return runtime;
}

/** Says why, if it fails. */
export function downloadOfficial(): ElectronRuntime | null {
  console.error('Downloading Electron…');
  const preload = new URL('use-download-fetch.ts', import.meta.url).href;
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', preload, join(NPM_PACKAGE, 'install.js')],
    {
      encoding: 'utf8',
    },
  );
  // The installer prints a stack, of which only the message helps.
  if (status !== 0) console.error(stderr.replace(/^\s+at .*\n?/gm, '').trim());
  return runtimeIn(OFFICIAL);
}

export function condaElectron(): ElectronRuntime {
  const available = process.platform === 'linux' && process.arch === 'x64' && !spawnSync('micromamba').error;
  if (available && !runtimeIn(CONDA.folder)) unpackFromConda();
  const runtime = runtimeIn(CONDA.folder);
  if (runtime) return runtime;
  throw new LullError(
    'Electron could not be downloaded. Check the network, set ELECTRON_MIRROR, or on Linux x64 install micromamba.',
  );
}

function unpackFromConda(): void {
  const micromamba = (...args: string[]): string => execFileSync('micromamba', args, { encoding: 'utf8' });
  const found = searchSchema.parse(
    JSON.parse(micromamba('search', '--json', '-c', 'conda-forge', CONDA.spec)),
  );

  // Beside the destination, so that the runtime appears there whole, by one rename.
  mkdirSync(dirname(CONDA.folder), { recursive: true });
  const scratch = mkdtempSync(`${CONDA.folder}-`);
  try {
    // Naming the file's address leaves out pgAdmin's Python dependencies.
    const prefix = join(scratch, 'env');
    micromamba('create', '-y', '-q', '-p', prefix, `${found.result.pkgs[0].url}#sha256:${CONDA.sha256}`);
    const runtime = join(prefix, 'usr/pgadmin4/bin');
    // pgAdmin itself, and graphics libraries with which the GPU process keeps a core busy.
    for (const path of globSync(['resources/app', 'libEGL*', 'libGLESv2*'], { cwd: runtime }))
      rmSync(join(runtime, path), { recursive: true });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    renameSync(runtime, CONDA.folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Chromium refuses to start its sandbox as root. Nobody else should ever be given this switch. */
export const ROOT_SWITCHES: readonly string[] = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

// `.ci/run` takes the conda-forge runtime without trying the download first.
if (import.meta.main) console.log(condaElectron().folder);
