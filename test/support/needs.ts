import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findSentenceModel } from '../../app/model/sentences/catalog.ts';
import { installedElectron } from '../../build/scripts/electron-runtime.ts';
import { MODEL_CACHE } from '../../build/scripts/sentence-model.ts';
import { modelFile } from '../model/support/real-models.ts';
import { WINE_READY } from '../windows/support/places.ts';

const succeeds = (command: string, ...args: string[]) => spawnSync(command, args).status === 0;
const hasPrograms = (...names: string[]) =>
  process.platform === 'linux' && names.every((name) => succeeds('sh', '-c', 'command -v "$0"', name));

/** What some tests need of the machine, beyond `npm install`. `.ci/run` installs all of it. */
const NEEDS = {
  desktop: {
    tests: 'desktop tests',
    isMet: () =>
      hasPrograms('Xvfb', 'xdotool', 'openbox', 'xwininfo', 'trayer', 'dbus-launch') &&
      installedElectron() !== null,
    cure: 'apt-get install xvfb xauth xdotool openbox trayer dbus-x11 x11-utils libgtk-3-0 libnss3 libasound2 libgbm1 libxss1 libxtst6 fonts-dejavu-core',
  },
  desktopIdle: {
    tests: 'tests of desktop-idle',
    isMet: () =>
      hasPrograms('Xvfb', 'xdotool') && succeeds(process.execPath, '-e', 'require("desktop-idle")'),
    cure: 'apt-get install xvfb xdotool g++ make pkg-config libxss-dev, then npm ci',
  },
  powershell: {
    tests: 'tests of the PowerShell probe',
    isMet: () => hasPrograms('pwsh', 'cc'),
    cure: 'put PowerShell (pwsh; conda-forge has it) and a C compiler on the PATH',
  },
  gio: {
    tests: 'tests that launch the autostart entry',
    isMet: () => hasPrograms('gio'),
    cure: 'apt-get install libglib2.0-bin',
  },
  models: {
    tests: 'tests on real models',
    isMet: () => existsSync(modelFile('smollm2-360m')),
    cure: 'install micromamba, then node test/model/support/make-models.ts',
  },
  sentenceModel: {
    tests: 'tests on the sentence model',
    isMet: () => findSentenceModel({ modelsFolder: MODEL_CACHE }, 'english') !== null,
    cure: 'npx node test/model/support/make-models.ts',
  },
  mounts: {
    tests: 'tests of a full and a read-only disk',
    isMet: () => hasPrograms('unshare') && succeeds('unshare', '-rm', 'true'),
    cure: 'allow unprivileged user namespaces, so that `unshare -rm true` succeeds',
  },
  packaging: {
    tests: 'tests of the packages',
    isMet: () => hasPrograms('dpkg-deb', 'git'),
    cure: 'install dpkg and git',
  },
  wine: {
    tests: 'tests of the Windows code',
    isMet: () => hasPrograms('wine') && existsSync(WINE_READY),
    cure: 'apt-get install wine wine64, install micromamba, then npx node test/windows/support/make-wine.ts',
  },
  openssl: {
    tests: 'tests of downloads over TLS',
    isMet: () => hasPrograms('openssl'),
    cure: 'apt-get install openssl',
  },
  strace: {
    tests: 'tests that trace system calls',
    isMet: () => hasPrograms('strace'),
    cure: 'apt-get install strace',
  },
};

export type Need = keyof typeof NEEDS;

/** For `describe.skipIf(lacks('desktop'))`. CI on Linux must run everything, so there a lack is a failure. */
export function lacks(...needs: Need[]): boolean {
  const unmet = needs.filter((need) => !NEEDS[need].isMet());
  if (unmet.length > 0 && process.env.CI === 'true' && process.platform === 'linux')
    throw new Error(`CI may not skip tests.\n${unmet.map(explain).join('\n')}`);
  return unmet.length > 0;
}

/** One line for each kind of test that this machine skips. */
export function skipNotices(): string[] {
  return (Object.keys(NEEDS) as Need[]).filter((need) => !NEEDS[need].isMet()).map(explain);
}

function explain(need: Need): string {
  const { tests, cure } = NEEDS[need];
  return `Skipped the ${tests}. ${process.platform === 'linux' ? `To run them: ${cure}` : 'They run on Linux.'}`;
}
