/** A moment on two clocks. Where they disagree about how much time has passed, the wall clock was set. */
export interface Clock {
  readonly nowMs: number;
  /** Since the machine started, time asleep included. */
  readonly uptimeMs: number;
}

/** When the machine started, by the wall clock as it is set now. */
export function bootMs(clock: Clock): number {
  return Math.round(clock.nowMs - clock.uptimeMs);
}
