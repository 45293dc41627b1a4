/** Builds into dist/ those targets of electron-builder.yml that this machine can. */
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { path7za } from '7zip-bin';
import { build } from 'electron-builder';
import { messageOf } from '../../app/contract/errors.ts';
import { buildDeb } from './deb.ts';
import { compileForElectron } from './desktop-idle.ts';
import { obtainElectron, type ElectronRuntime } from './electron-runtime.ts';
import { obtainSentenceModel } from './sentence-model.ts';

async function buildLinux(runtime: ElectronRuntime): Promise<string[]> {
  // Spares electron-builder a download. npm does not keep the file's mode.
  chmodSync(path7za, 0o755);
  process.env.ELECTRON_BUILDER_7ZIP_PATH = path7za;
  // The default level takes minutes to save a tenth.
  process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ??= '3';

  // The AppImage tools come from the same place as Electron's own download.
  if (!runtime.official)
    console.error('No AppImage: its tools need Electron’s own download to be reachable.');
  const files = await build({
    linux: runtime.official ? ['tar.gz', 'AppImage'] : ['tar.gz'],
    config: runtime.official ? {} : { electronDist: runtime.folder, electronVersion: runtime.version },
  });

  if (spawnSync('dpkg-deb', ['--version']).error) console.error('No deb: dpkg-deb is not installed.');
  else files.push(buildDeb(`dist/linux${process.arch === 'x64' ? '' : `-${process.arch}`}-unpacked`));
  return files;
}

try {
  const runtime = obtainElectron();
  await import('./bundle.ts');
  rmSync('dist', { recursive: true, force: true });
  const sentenceModel = await obtainSentenceModel();
  cpSync(sentenceModel, join('dist/models', basename(sentenceModel)), { recursive: true });
  if (!compileForElectron(runtime))
    console.error('Without desktop-idle, the spare idle source: it could not be compiled for this Electron.');

  const files = process.platform === 'linux' ? await buildLinux(runtime) : await build();
  for (const file of files) console.log(`Built ${relative('.', file)}`);
  if (!runtime.official)
    console.error(`These hold Electron ${runtime.version}: test them, but do not release them.`);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
