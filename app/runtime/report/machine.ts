import { availableParallelism, machine, release, totalmem, type } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { isWaylandSession, type IdleSource } from '../../../native-probes/idle-source.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { peek } from '../../notes/dialects/vault.ts';
import { outlineOf } from './known-words.ts';

const DISTRIBUTIONS = /^ID="?(ubuntu|debian|linuxmint|pop|fedora|arch|manjaro|nixos|opensuse)\b/m;
const DESKTOPS = /GNOME|KDE|XFCE|Cinnamon|MATE|LXQt|Pantheon|COSMIC|sway|Hyprland|niri|i3/i;

/** Long enough for a source that counts whole seconds to be seen rising. */
const BETWEEN_READINGS_MS = 1500;

export function versions(): string {
  const { electron, node } = process.versions;
  return `Lull ${manifest.version}, ${electron ? `Electron ${electron}, ` : ''}Node ${node}`;
}

export function system(): string[] {
  // The rest of a kernel's release is chosen by whoever built it, and can be their name.
  const number = /^[\d.]*/.exec(release())?.[0];
  const gigabytes = Math.round(totalmem() / 2 ** 30);
  return [
    `${type()} ${number} on ${machine()}, built for ${process.arch}; ${availableParallelism()} cores, ${gigabytes} GB`,
    ...(process.platform === 'linux' ? [linuxDesktop(process.env)] : []),
  ];
}

function linuxDesktop(env: NodeJS.ProcessEnv): string {
  const facts = peek('/etc/os-release');
  const name = DISTRIBUTIONS.exec(facts)?.[1] ?? 'another distribution';
  const version = /^VERSION_ID="?([\d.]+)/m.exec(facts)?.[1] ?? '';
  const display = isWaylandSession(env) ? 'Wayland' : env.DISPLAY ? 'X11' : 'no display';
  const desktop = DESKTOPS.exec(env.XDG_CURRENT_DESKTOP ?? '')?.[0] ?? 'no known desktop';
  return [`${name} ${version}`.trim(), display, desktop].join(', ');
}

export async function tryIdleSource(source: IdleSource): Promise<string> {
  try {
    const first = await source.read();
    await delay(BETWEEN_READINGS_MS);
    return `answers ${first.toFixed(1)} s, then ${(await source.read()).toFixed(1)} s`;
  } catch (error) {
    return `fails: ${outlineOf(error)}`;
  } finally {
    source.release?.();
  }
}
