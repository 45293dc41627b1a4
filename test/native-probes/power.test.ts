import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readPowerSupplies } from '../../native-probes/power.ts';

const battery = (status: string) => ({ type: 'Battery', present: '1', status });
const adapter = (online: string) => ({ type: 'Mains', online });
const mouse = { type: 'Battery', scope: 'Device', status: 'Discharging' };

it.each([
  ['a desktop', {}, 'mains'],
  ['a desktop with a wireless mouse', { hidpp: mouse }, 'mains'],
  ['a laptop that is charging', { AC: adapter('1'), BAT0: battery('Charging') }, 'mains'],
  ['a laptop held at its charge limit', { AC: adapter('1'), BAT0: battery('Not charging') }, 'mains'],
  [
    'a laptop on USB-C',
    { AC: adapter('0'), usb: { type: 'USB', online: '1' }, BAT0: battery('Full') },
    'mains',
  ],
  ['a laptop without its battery', { AC: adapter('1'), BAT0: { type: 'Battery', present: '0' } }, 'mains'],
  ['an unplugged laptop', { AC: adapter('0'), BAT0: battery('Discharging') }, 'battery'],
  ['a laptop unplugged a moment ago', { AC: adapter('0'), BAT0: battery('Full') }, 'battery'],
  ['a laptop whose charger is too weak', { AC: adapter('1'), BAT0: battery('Discharging') }, 'battery'],
  ['a laptop on its second battery', { BAT0: battery('Full'), BAT1: battery('Discharging') }, 'battery'],
  ['a battery that says nothing', { BAT0: battery('Unknown') }, 'unknown'],
])('knows the power of %s', (_, supplies: Record<string, Record<string, string>>, power) => {
  const folder = mkdtempSync(join(tmpdir(), 'lull-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, attributes] of Object.entries(supplies)) {
    mkdirSync(join(folder, name));
    for (const [key, value] of Object.entries(attributes))
      writeFileSync(join(folder, name, key), `${value}\n`);
  }
  expect(readPowerSupplies(folder)).toBe(power);
});
