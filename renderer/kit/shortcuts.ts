import { createContext, use, useEffect, useEffectEvent } from 'react';

/** What each key does, by its `KeyboardEvent.key` in lower case; `space` is the space bar, and `mod+z` is Ctrl or ⌘ with Z. */
type Shortcuts = Readonly<Record<string, (() => void) | false | undefined>>;

/** The id of the dialog that a component is inside. */
export const DialogId = createContext<string | undefined>(undefined);
/** The ids of the open dialogs, in the order that they opened. Only the keys of the last one work. */
export const openDialogs = new Set<string>();

let inputs = 0;
window.addEventListener('keydown', ({ repeat }) => (inputs += Number(!repeat)), { capture: true });
window.addEventListener('pointerdown', () => inputs++, { capture: true });

/** Gives a function that tells whether the user has pressed a key or a mouse button since. */
export function watchForInput(): () => boolean {
  const before = inputs;
  return () => inputs !== before;
}

/** The keys work in the dialog that the component is inside. A dialog itself gives its id. */
export function useShortcuts(shortcuts: Shortcuts, ownDialogId?: string): void {
  const dialogId = ownDialogId ?? use(DialogId);

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.altKey || isForControl(event)) return;
    if ([...openDialogs].at(-1) !== dialogId) return;
    const act = shortcuts[nameOf(event)];
    if (!act) return;
    event.preventDefault();
    // A held key would go on to judge cards that nobody has read.
    if (!event.repeat) act();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}

/** What a control marked `data-passes-keys` has no use for. */
const PASSED_KEYS = new Set(['arrowleft', 'arrowright', 'mod+z']);

function isForControl(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (!(target instanceof Element)) return false;
  if (target.matches('[data-passes-keys]') && PASSED_KEYS.has(nameOf(event))) return false;
  const pressed = key === 'Enter' || key === ' ' ? ', button, summary' : '';
  return target.matches(`input, textarea, select${pressed}`);
}

function nameOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // On a Cyrillic, Greek or Hebrew layout the key's place stands in for its letter.
  const name = /^[^\p{ASCII}]$/u.test(key) ? code.replace(/^(Key|Digit)/, '') : key;
  const modifier = ctrlKey || metaKey ? `mod+${shiftKey ? 'shift+' : ''}` : '';
  return modifier + name.replace(' ', 'space').toLowerCase();
}
