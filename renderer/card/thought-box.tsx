import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type ReactElement } from 'react';
import { MAX_REMARK_CHARS } from '../../app/contract/fragment.ts';

interface ThoughtBoxProps {
  /** What is stored. */
  readonly remark: string;
  /** While this holds, the box has the keys. */
  readonly isTyping: boolean;
  readonly onTyping: (isTyping: boolean) => void;
  /** The text has changed, and the user has turned to something else. */
  readonly onKeep: (text: string) => void;
  /** Gives false if the text cannot be taken, which leaves the box as it is. */
  readonly onEnter: (text: string) => boolean;
}

/** Where the user writes what they see in a card. Leaving it in any way keeps what was typed. */
export function ThoughtBox({ remark, isTyping, onTyping, onKeep, onEnter }: ThoughtBoxProps): ReactElement {
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState(remark);
  const [isTouched, setTouched] = useState(false);
  const [lastStored, setLastStored] = useState(remark);
  if (lastStored !== remark) {
    setLastStored(remark);
    if (!isTyping || !isTouched) setText(remark);
  }

  const isUnsaved = useRef(false);
  const keep = (): void => {
    if (isUnsaved.current) onKeep(text);
    isUnsaved.current = false;
  };
  const keepLatest = useEffectEvent(keep);
  useEffect(() => {
    const listener = (): void => keepLatest();
    window.addEventListener('beforeunload', listener);
    return () => {
      window.removeEventListener('beforeunload', listener);
      listener();
    };
  }, []);
  useLayoutEffect(() => {
    if (!isTyping || document.activeElement === box.current) return;
    box.current?.focus();
    box.current?.setSelectionRange(MAX_REMARK_CHARS, MAX_REMARK_CHARS);
  }, [isTyping]);

  const leave = (): void => {
    box.current?.closest('.desk')?.parentElement?.querySelector('article')?.focus({ preventScroll: true });
  };
  // Until something is typed, the arrows and Ctrl+Z still act on the card.
  const passesKeys = text === '' && !isTouched;
  return (
    <textarea
      ref={box}
      className="thought"
      dir="auto"
      aria-label="Your thought"
      aria-keyshortcuts="C"
      placeholder="What do you see in it? [[Links]] and #tags work."
      maxLength={MAX_REMARK_CHARS}
      value={text}
      data-passes-keys={passesKeys || undefined}
      onChange={({ target }) => {
        setText(target.value);
        setTouched(true);
        isUnsaved.current = true;
      }}
      onFocus={() => onTyping(true)}
      onBlur={({ currentTarget }) => {
        keep();
        // The box is still the page's focus while another window has the keys.
        if (document.activeElement !== currentTarget) onTyping(false);
      }}
      onKeyDown={(event) => {
        const { key, shiftKey, ctrlKey, metaKey, repeat, nativeEvent } = event;
        // A held P must not go on into the box that it opened, nor a held Enter through the next cards.
        if (repeat && !isTouched && key.length === 1) return event.preventDefault();
        if (passesKeys && key === 'z' && (ctrlKey || metaKey)) return leave();
        if (nativeEvent.isComposing || (key !== 'Escape' && (key !== 'Enter' || shiftKey))) return;
        event.preventDefault();
        if (key === 'Enter') {
          if (repeat || !onEnter(text)) return;
          isUnsaved.current = false;
        }
        leave();
      }}
    />
  );
}
