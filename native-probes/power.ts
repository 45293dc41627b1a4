import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Power } from '../app/contract/status.ts';
import type { ElectronProbes } from './power-monitor.ts';

export function readPower(electron?: ElectronProbes): Power {
  // On Linux, Electron answers "mains" whatever the truth.
  if (process.platform === 'linux') return readPowerSupplies('/sys/class/power_supply');
  if (!electron) return 'unknown';
  return electron.powerMonitor.isOnBatteryPower() ? 'battery' : 'mains';
}

/** Reads the kernel's list of power supplies. A machine without a battery is on mains. */
export function readPowerSupplies(folder: string): Power {
  try {
    const supplies = (existsSync(folder) ? readdirSync(folder) : [])
      .map((name) => (attribute: string) => readAttribute(join(folder, name, attribute)))
      // The battery of a mouse or a headset has the scope `Device`.
      .filter((supply) => supply('scope') !== 'Device');
    const batteries = supplies.filter((supply) => supply('type') === 'Battery' && supply('present') !== '0');
    const chargers = supplies.filter((supply) => supply('type') !== 'Battery');
    if (batteries.length === 0) return 'mains';

    const states = batteries.map((battery) => battery('status'));
    if (states.includes('Discharging')) return 'battery';
    if (chargers.length > 0)
      return chargers.some((charger) => Number(charger('online')) > 0) ? 'mains' : 'battery';
    return states.includes('Charging') || states.includes('Full') ? 'mains' : 'unknown';
  } catch {
    return 'unknown';
  }
}

function readAttribute(file: string): string | null {
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : null;
}
