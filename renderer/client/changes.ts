import { listen } from './ask.ts';

/** The status changes with every step of long work; the journal and the settings seldom do. */
export type Topic = 'journal' | 'status';

const ownChanges = new EventTarget();

/** Has every query on screen asked again, after the window itself changed something. */
export function announceChange(): void {
  ownChanges.dispatchEvent(new Event('change'));
}

/** Gives the function that stops watching. */
export function watchChanges(topic: Topic, onChange: () => void): () => void {
  ownChanges.addEventListener('change', onChange);
  const stopListening = listen(({ type }) => {
    if (type === 'journal-changed' || (type === 'status-changed' && topic === 'status')) onChange();
  });
  return () => {
    ownChanges.removeEventListener('change', onChange);
    stopListening();
  };
}
