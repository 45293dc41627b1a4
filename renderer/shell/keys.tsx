import { Fragment, useState, type ReactElement } from 'react';
import { Dialog } from '../kit/dialog.tsx';
import { goTo } from '../kit/navigation.ts';
import { useShortcuts } from '../kit/shortcuts.ts';

/** Each group's lines: the keys, with a space between them, and what they do. */
const GROUPS: Record<string, Record<string, string>> = {
  Judge: {
    P: 'Promote, and write a thought',
    D: 'Dismiss',
    O: 'Dismiss as obvious',
    X: 'Dismiss as unrelated',
    L: 'Later: bring it back tomorrow',
    N: 'Never this note or folder',
    R: 'Keep a question for another night',
    U: 'Undo',
  },
  Move: {
    '→ J': 'Next card',
    '← K': 'Previous card',
    M: 'More, at the end of a morning',
    '/': 'Search, or ask your notes',
    Z: 'Leave a question to sleep on',
  },
  'After promoting': {
    C: 'Change your thought',
    S: 'Save it as a new note',
    T: 'Add it to today’s note',
    'A B': 'Write a link in either note, or copy to its folder',
    Enter: 'Go on to the next card',
  },
  Tidy: {
    '↓ ↑': 'Next or previous item',
    '→ ←': 'Next or previous list',
    'X A': 'Select this one, or all',
    Enter: 'Preview, and then apply',
  },
  Look: {
    Space: 'Read the notes here',
    '1 2': 'Edit the first or the second note',
    I: 'Details',
    V: 'Have your own agent check it',
    '?': 'These keys',
  },
};

/** The button that lists the keys, and the keys that work on every page. */
export function Keys(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  useShortcuts({
    '?': () => setOpen(true),
    z: () => goTo('sleep-on'),
    '/': () => goTo('search'),
    'mod+f': () => goTo('search'),
  });
  return (
    <>
      <button
        type="button"
        className="page-link"
        aria-label="Keys"
        title="Keys"
        onClick={() => setOpen(true)}
      >
        <kbd>?</kbd>
      </button>
      {isOpen && (
        <Dialog title="Keys" closeKey="?" onClose={() => setOpen(false)}>
          <div className="keys">
            {Object.entries(GROUPS).map(([name, lines]) => (
              <div key={name}>
                <h3 className="label">{name}</h3>
                <dl>
                  {Object.entries(lines).map(([keys, meaning]) => (
                    <Fragment key={keys}>
                      <dt>
                        {keys.split(' ').map((key) => (
                          <kbd key={key}>{key}</kbd>
                        ))}
                      </dt>
                      <dd>{meaning}</dd>
                    </Fragment>
                  ))}
                </dl>
              </div>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
