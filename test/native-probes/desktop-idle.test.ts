import { afterEach, describe, expect, it, vi } from 'vitest';
import { desktopIdleSource } from '../../native-probes/desktop-idle.ts';
import { lacks } from '../support/needs.ts';

describe('desktop-idle', () => {
  afterEach(() => vi.unstubAllEnvs());

  it.each([
    [{ DISPLAY: ':0', WAYLAND_DISPLAY: 'wayland-0' }, /Wayland/],
    [{ DISPLAY: ':0', XDG_SESSION_TYPE: 'wayland' }, /Wayland/],
    [{}, /no display/],
  ])('is not used with %j', (env, why) => {
    expect(() => desktopIdleSource('linux', env).read()).toThrow(why);
  });

  it.skipIf(lacks('desktopIdle'))('does not take its answer for a dead display as one idle second', () => {
    vi.stubEnv('DISPLAY', 'not a display');
    expect(() => desktopIdleSource('linux', process.env).read()).toThrow(/cannot open the display/);
  });
});
