import { beforeEach, expect, it, vi } from 'vitest';
import { dockSwitch } from '../../app/desktop/window/dock.ts';

beforeEach(() => {
  vi.useFakeTimers();
  return () => vi.useRealTimers();
});

/** As in Electron's `browser_mac.mm`: hiding does nothing within a second of showing. */
function setUp() {
  let shownMs = -Infinity;
  const dock = {
    isVisible: true,
    async show() {
      shownMs = Date.now();
      dock.isVisible = true;
    },
    hide() {
      if (Date.now() - shownMs >= 1000) dock.isVisible = false;
    },
  };
  return { dock, showInDock: dockSwitch(dock) };
}

it('shows the icon only while the window is open', () => {
  const { dock, showInDock } = setUp();
  for (const isOpen of [false, true, false]) {
    showInDock(isOpen);
    expect(dock.isVisible).toBe(isOpen);
    vi.runAllTimers();
    expect(dock.isVisible).toBe(isOpen);
  }
});

it.each([[[true, false]], [[true, false, true]], [[true, false, true, false]]])(
  'ends up right after the quick changes %j',
  (changes) => {
    const { dock, showInDock } = setUp();
    for (const isOpen of changes) {
      showInDock(isOpen);
      vi.advanceTimersByTime(300);
    }
    vi.runAllTimers();
    expect(dock.isVisible).toBe(changes.at(-1));
  },
);
