/** One way of asking the system how long ago the last key or mouse movement was. */
export interface IdleSource {
  readonly name: string;
  /** Seconds. Throws, with the cause as its message, when it has no answer. */
  readonly read: () => number | Promise<number>;
  /** Frees whatever `read` has started. A later `read` starts it again. */
  readonly release?: () => void;
}

/** The part of Electron's `powerMonitor` that measures idle time. */
interface IdleMonitor {
  readonly getSystemIdleTime: () => number;
}

export const POWER_MONITOR = 'powerMonitor';

export function powerMonitorSource(monitor: IdleMonitor): IdleSource {
  return { name: POWER_MONITOR, read: () => monitor.getSystemIdleTime() };
}
