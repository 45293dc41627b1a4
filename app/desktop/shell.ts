import type { ElectronProbes } from '../../native-probes/power-monitor.ts';
import type { Call, InputOf, OutputOf } from '../contract/calls/call.ts';
import type { Loop } from '../runtime/loop.ts';
import type { Sensors } from '../runtime/sensors.ts';
import type { Services } from '../runtime/services.ts';
import type { Summary } from '../runtime/status.ts';
import type { LoginItem } from './login/login.ts';
import type { ModelKey } from './model-key.ts';
import type { AppWindow } from './window/window.ts';

/** The running app, as its handlers see it. */
export interface Shell extends Services {
  readonly probes: ElectronProbes;
  readonly sensors: Sensors;
  readonly loop: Loop;
  readonly window: AppWindow;
  readonly login: LoginItem;
  readonly modelKey: ModelKey;
  readonly summary: () => Summary;
}

/** A handler for each call of a group. Its input has been parsed. */
export type Handlers<Group extends Record<string, Call>> = {
  readonly [Name in keyof Group]: (
    input: InputOf<Group[Name]>,
  ) => OutputOf<Group[Name]> | Promise<OutputOf<Group[Name]>>;
};
