import { createContext, use, useEffect, useEffectEvent } from 'react';

/** What each key does, by its `KeyboardEvent.key` in lower case; `mod+z` is Ctrl or ⌘ with Z. */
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

export function useShortcuts(shortcuts: Shortcuts): void {
  const dialogId = use(DialogId);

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

function isForControl({ target, key }: KeyboardEvent): boolean {
  const controls = key === 'Enter' ? 'input, textarea, select, button, summary' : 'input, textarea, select';
  return target instanceof Element && target.matches(controls);
}

function nameOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // On a Cyrillic, Greek or Hebrew layout the key's place stands in for its letter.
  const name = /^[^\p{ASCII}]$/u.test(key) ? code.replace(/^(Key|Digit)/, '') : key;
  const modifier = ctrlKey || metaKey ? `mod+${shiftKey ? 'shift+' : ''}` : '';
  return modifier + name.toLowerCase();
}
