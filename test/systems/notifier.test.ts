import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, it, vi } from 'vitest';
import { APP_ID, createNotifier } from '../../app/desktop/tray/notifier.ts';
import { packageFile } from '../../app/home/paths.ts';

/** A system that refuses, as macOS does an unsigned app, throws nothing: it emits `failed`. */
function setUp(system: 'shows' | 'refuses' | 'has none') {
  const onScreen = new Set<Notification>();
  class Notification extends EventEmitter {
    static isSupported = () => system !== 'has none';
    options: object;
    constructor(options: object) {
      super();
      this.options = options;
    }
    show = () => (system === 'refuses' ? this.emit('failed', {}, 'Not allowed') : onScreen.add(this));
    close = () => onScreen.delete(this);
  }
  const [log, onClick] = [{ info: vi.fn(), error: vi.fn() }, vi.fn()];
  return { notify: createNotifier(Notification, log, onClick), shown: () => [...onScreen], log, onClick };
}

it('shows one silent count at a time, which leads to the morning', () => {
  const { notify, shown, onClick } = setUp('shows');
  notify(5);
  notify(2);
  expect(shown().map(({ options }) => options)).toEqual([
    { title: 'Your morning is ready', body: '2 to read in Lull.', silent: true },
  ]);
  shown()[0].emit('click');
  expect(onClick).toHaveBeenCalledOnce();
});

it('logs a refusal', () => {
  const { notify, log } = setUp('refuses');
  notify(5);
  expect(log.error).toHaveBeenCalledWith(expect.stringContaining('refused'), new Error('Not allowed'));
});

it('asks nothing of a system without notifications', () => {
  const { notify, shown } = setUp('has none');
  notify(5);
  expect(shown()).toEqual([]);
});

it('goes by the id that the Windows installer gives the shortcut', () => {
  expect(load(readFileSync(packageFile('electron-builder.yml'), 'utf8'))).toMatchObject({ appId: APP_ID });
});
