import { expect, it } from 'vitest';
import { powerMonitorSource } from '../../native-probes/power-monitor.ts';

const powerMonitor = {
  getSystemIdleTime: () => 42,
  getSystemIdleState: () => 'idle',
  isOnBatteryPower: () => false,
};
const wayland = { DISPLAY: ':0', WAYLAND_DISPLAY: 'wayland-0' };

it('is trusted on X11 and on native Wayland', () => {
  expect(powerMonitorSource({ powerMonitor, usesX11: true }, { DISPLAY: ':0' }).read()).toBe(42);
  expect(powerMonitorSource({ powerMonitor, usesX11: false }, wayland).read()).toBe(42);
});

it('is not trusted through XWayland', () => {
  expect(() => powerMonitorSource({ powerMonitor, usesX11: true }, wayland).read()).toThrow(/XWayland/);
});
