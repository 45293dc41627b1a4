import { createContext, use, useEffect, useEffectEvent } from 'react';

/** What each key does, by its `KeyboardEvent.key` in lower case; `mod+z` is Ctrl or ⌘ with Z. */
type Shortcuts = Readonly<Record<string, (() => void) | false | undefined>>;

/** How many dialogs a component is inside. Only the keys of the uppermost one work. */
export const DialogDepth = createContext(0);

export function useShortcuts(shortcuts: Shortcuts): void {
  const depth = use(DialogDepth);

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.altKey || isForControl(event)) return;
    if (document.querySelectorAll('dialog[open]').length !== depth) return;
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
