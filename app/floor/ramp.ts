/** 0 where `value` is at `none` or beyond, 1 where it is at `full` or beyond, and evenly between. */
export function ramp(value: number, none: number, full: number): number {
  return Math.min(1, Math.max(0, (value - none) / (full - none)));
}
