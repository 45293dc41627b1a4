/**
 * The deb that electron-builder.yml describes, made by dpkg-deb. electron-builder's own way downloads Ruby's
 * fpm and insists on a homepage; its layout and install scripts are kept.
 */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { load } from 'js-yaml';
import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };

const { productName, linux, deb } = z
  .object({
    productName: z.string(),
    linux: z.object({
      executableName: z.string(),
      icon: z.string(),
      category: z.string(),
      synopsis: z.string(),
      maintainer: z.string(),
    }),
    deb: z.object({ depends: z.array(z.string()) }),
  })
  .parse(load(readFileSync('electron-builder.yml', 'utf8')));

const STAGE = 'dist/deb';
const APP = `opt/${productName}`;

export function buildDeb(appFolder: string): string {
  const architecture = run('dpkg', '--print-architecture');
  rmSync(STAGE, { recursive: true, force: true });
  cpSync(appFolder, join(STAGE, APP), { recursive: true, verbatimSymlinks: true });
  for (const icon of readdirSync(linux.icon)) {
    const path = `usr/share/icons/hicolor/${parse(icon).name}/apps/${linux.executableName}.png`;
    stage(path, readFileSync(join(linux.icon, icon)));
  }
  stage(`usr/share/applications/${manifest.desktopName}`, desktopEntry());
  stage(`usr/share/doc/${manifest.name}/copyright`, readFileSync('LICENSE'));
  // Ubuntu 24.04 allows Chromium's sandbox only to programs with such a profile.
  stage(`${APP}/resources/apparmor-profile`, builderTemplate('apparmor-profile'));
  stage('DEBIAN/postinst', builderTemplate('after-install'), 0o755);
  stage('DEBIAN/postrm', builderTemplate('after-remove'), 0o755);
  stage('DEBIAN/control', control(architecture));
  run('chmod', '-R', 'u=rwX,go=rX', STAGE);

  const file = `dist/${productName}-${manifest.version}-linux-${architecture}.deb`;
  run('dpkg-deb', '--build', '--root-owner-group', '-Zzstd', '-z9', STAGE, file);
  rmSync(STAGE, { recursive: true });
  return file;
}

function control(architecture: string): string {
  return `Package: ${manifest.name}
Version: ${manifest.version.replaceAll('-', '~')}
Architecture: ${architecture}
Maintainer: ${linux.maintainer}
Installed-Size: ${parseInt(run('du', '-sk', STAGE))}
Depends: ${deb.depends.join(', ')}
Section: utils
Priority: optional
Description: ${linux.synopsis}
 ${manifest.description}
`;
}

function desktopEntry(): string {
  return `[Desktop Entry]
Type=Application
Name=${productName}
Comment=${linux.synopsis}
Exec=/${APP}/${linux.executableName}
Icon=${linux.executableName}
Categories=${linux.category};
StartupWMClass=${parse(manifest.desktopName).name}
`;
}

function builderTemplate(name: string): string {
  return readFileSync(`node_modules/app-builder-lib/templates/linux/${name}.tpl`, 'utf8')
    .replaceAll('${executable}', linux.executableName)
    .replaceAll('${sanitizedProductName}', productName);
}

function stage(path: string, content: string | Buffer, mode = 0o644): void {
  mkdirSync(dirname(join(STAGE, path)), { recursive: true });
  writeFileSync(join(STAGE, path), content, { mode });
}

function run(command: string, ...args: string[]): string {
  return execFileSync(command, args, { encoding: 'utf8' }).trim();
}
