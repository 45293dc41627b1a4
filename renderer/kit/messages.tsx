import type { ReactElement } from 'react';
import { messageOf } from '../../app/contract/errors.ts';
import { Button } from './button.tsx';
import { createStore } from './store.ts';

/** Long enough to read a message twice. A problem stays until it is closed or replaced. */
const NOTICE_MS = 2000;
const LETTER_MS = 60;

const message = createStore<{ readonly text: string; readonly isProblem: boolean } | null>(null);
let timer: number | undefined;

/** The one passing line that the window shows. */
const useMessage = message.useValue;

export function say(text: string): void {
  clearTimeout(timer);
  message.set({ text, isProblem: false });
  timer = window.setTimeout(clearMessage, NOTICE_MS + LETTER_MS * text.length);
}

export function sayProblem(error: unknown): void {
  clearTimeout(timer);
  message.set({ text: messageOf(error), isProblem: true });
}

export function clearMessage(): void {
  message.set(null);
}

/** Clears the message unless it is a problem. */
export function clearNews(): void {
  if (!message.get()?.isProblem) clearMessage();
}

/** Always in the page, since a screen reader only announces changes to a region that it already knows. */
export function MessageLine(): ReactElement {
  const message = useMessage();
  return (
    <div className="message-line" role="status">
      {message && (
        <p className={message.isProblem ? 'problem' : undefined}>
          <span>{message.text}</span>
          {message.isProblem && (
            <Button look="link" onClick={clearMessage}>
              Close
            </Button>
          )}
        </p>
      )}
    </div>
  );
}
