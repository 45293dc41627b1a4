import type { Loop } from '../runtime/loop.ts';
import type { Sensors } from '../runtime/sensors.ts';
import type { Services } from '../runtime/services.ts';
import type { Summary } from '../runtime/status.ts';
import type { AppWindow } from './window.ts';

/** The running app, as its handlers see it. */
export interface Shell extends Services {
  readonly sensors: Sensors;
  readonly loop: Loop;
  readonly window: AppWindow;
  readonly summary: () => Summary;
}
