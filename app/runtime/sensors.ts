import { uptime } from 'node:os';
import { fallbackSources } from '../../native-probes/fallback-sources.ts';
import { createIdleProbe, type IdleProbe } from '../../native-probes/idle-probe.ts';
import type { IdleSource } from '../../native-probes/idle-source.ts';
import { createLoadProbe } from '../../native-probes/load.ts';
import { powerMonitorSource, type ElectronProbes } from '../../native-probes/power-monitor.ts';
import { readPower } from '../../native-probes/power.ts';
import type { Power } from '../contract/status.ts';
import type { Clock } from '../schedule/state.ts';

/** Everything that the loop asks of the machine. */
export interface Sensors {
  readonly clock: () => Clock;
  readonly idle: IdleProbe;
  readonly isLocked: () => boolean;
  readonly power: () => Power;
  readonly load: () => number | null;
}

function readClock(): Clock {
  // Node keeps the time zone that it started in, and looks again only when this variable is touched.
  if (process.env.TZ === undefined) delete process.env.TZ;
  return { nowMs: Date.now(), uptimeMs: Math.round(uptime() * 1000) };
}

/** Best first. */
export function idleSources(electron?: ElectronProbes): IdleSource[] {
  return [...(electron ? [powerMonitorSource(electron, process.env)] : []), ...fallbackSources()];
}

/** The command line has no Electron, and so cannot see a locked screen. */
export function systemSensors(electron?: ElectronProbes): Sensors {
  return {
    clock: readClock,
    idle: createIdleProbe(idleSources(electron)),
    isLocked: () => electron?.powerMonitor.getSystemIdleState(1) === 'locked',
    power: () => readPower(electron),
    load: createLoadProbe(),
  };
}
