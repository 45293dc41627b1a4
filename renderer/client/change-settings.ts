import type { Settings } from '../../app/contract/settings.ts';
import { send } from './ask.ts';

/** Replaces the given top-level settings, and keeps the others. */
export function changeSettings(changes: Partial<Settings>): Promise<Settings> {
  return send('changeSettings', changes);
}
