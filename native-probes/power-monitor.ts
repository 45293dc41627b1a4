import { isWaylandSession, type IdleSource } from './idle-source.ts';

export const POWER_MONITOR = 'powerMonitor';

/** What the app passes in of Electron. */
export interface ElectronProbes {
  readonly powerMonitor: {
    readonly getSystemIdleTime: () => number;
    readonly getSystemIdleState: (thresholdSeconds: number) => string;
    readonly isOnBatteryPower: () => boolean;
  };
  readonly usesX11: boolean;
}

export function powerMonitorSource(
  { powerMonitor, usesX11 }: ElectronProbes,
  env: NodeJS.ProcessEnv,
): IdleSource {
  return {
    name: POWER_MONITOR,
    read() {
      if (usesX11 && isWaylandSession(env))
        throw new Error('Lull runs through XWayland, which cannot see all input.');
      return powerMonitor.getSystemIdleTime();
    },
  };
}
