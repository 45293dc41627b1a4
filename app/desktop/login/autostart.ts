/** Start at login on Linux: a desktop entry in the XDG autostart folder. */
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  /** An AppImage is moved and replaced by hand, so the one that ran last is the one to start. */
  readonly portable: boolean;
}

/** How a desktop's own start-up settings switch an entry off. */
const SWITCHED_OFF = /^(Hidden\s*=\s*true|X-GNOME-Autostart-enabled\s*=\s*false)\s*$/m;

export function autostartFile(env: NodeJS.ProcessEnv): string {
  return join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart', 'lull.desktop');
}

/**
 * Inside an AppImage the executable is on a temporary mount, and `APPIMAGE` names the lasting file.
 * That variable is also inherited from any other AppImage that started Lull, hence the check of `APPDIR`.
 */
export function lastingLaunch(executable: string, args: readonly string[], env: NodeJS.ProcessEnv): Launch {
  const { APPIMAGE, APPDIR } = env;
  return APPIMAGE && APPDIR && executable.startsWith(APPDIR + sep)
    ? { program: APPIMAGE, args, portable: true }
    : { program: executable, args, portable: false };
}

export function isAutostartOn(file: string): boolean {
  return existsSync(file) && !SWITCHED_OFF.test(readFileSync(file, 'utf8'));
}

export function addAutostart(file: string, launch: Launch): void {
  const lines = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Lull',
    'Comment=Dreams over your notes while you are away',
    'Icon=lull-desktop',
    execLine(launch),
    tryExecLine(launch),
  ];
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, `${lines.join('\n')}\n`);
}

export function removeAutostart(file: string): void {
  rmSync(file, { force: true });
}

/** Points the entry at a Lull that has moved, and keeps whatever else the user or the desktop put there. */
export function repairAutostart(file: string, launch: Launch): void {
  if (!existsSync(file)) return;
  const entry = readFileSync(file, 'utf8');
  const program = /^TryExec=(.*)$/m.exec(entry)?.[1]?.replaceAll('\\\\', '\\');
  if (program === undefined || program === launch.program) return;
  if (!launch.portable && existsSync(program)) return;
  writeFileAtomic.sync(
    file,
    entry.replace(/^Exec=.*$/m, () => execLine(launch)).replace(/^TryExec=.*$/m, () => tryExecLine(launch)),
  );
}

function execLine({ program, args }: Launch): string {
  // GLib looks for the program before it turns `%%` back into `%`, and would not find it.
  const command = program.includes('%') ? ['env', program] : [program];
  return `Exec=${escapeValue([...command, ...args].map(quoteArgument).join(' '))}`;
}

/** With this key, desktops ignore the entry once Lull is uninstalled. */
function tryExecLine({ program }: Launch): string {
  return `TryExec=${escapeValue(program)}`;
}

function quoteArgument(argument: string): string {
  if (/^[\w./-]+$/.test(argument)) return argument;
  return `"${argument.replace(/["`$\\]/g, '\\$&').replaceAll('%', '%%')}"`;
}

/** Desktop entries escape twice: each argument, and then the value as a whole. */
function escapeValue(value: string): string {
  return value.replaceAll('\\', '\\\\').replaceAll('\n', '\\n');
}
