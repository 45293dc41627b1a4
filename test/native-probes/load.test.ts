import { expect, it } from 'vitest';
import { createLoadProbe } from '../../native-probes/load.ts';

it('knows nothing at first, and then sees a core at work', () => {
  const load = createLoadProbe();
  expect(load()).toBeNull();
  const untilMs = performance.now() + 200;
  while (performance.now() < untilMs);
  const share = load();
  expect(share).toBeGreaterThan(0);
  expect(share).toBeLessThanOrEqual(1);
});
