import { useEffect, useRef, type KeyboardEvent, type ReactElement } from 'react';
import { folderNames } from '../../app/contract/folder-names.ts';
import { soleChangeOf, type ShownItem } from '../../app/contract/tidy.ts';
import { Button } from '../kit/button.tsx';
import { NoteLink } from '../kit/links.tsx';
import { ChangedText, Evidence } from './changes.tsx';

interface ItemRowProps {
  readonly item: ShownItem;
  /** Of its folder, where there are several. */
  readonly origin: string | undefined;
  readonly isCurrent: boolean;
  readonly isSelected: boolean;
  /** Keys that work while the row itself has the focus, and repeat when they are held. */
  readonly keys: Readonly<Record<string, () => void>>;
  readonly onFocus: () => void;
  readonly onToggle: () => void;
  readonly onDismiss: () => void;
}

export function ItemRow({ item, origin, isCurrent, isSelected, keys, ...on }: ItemRowProps): ReactElement {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!isCurrent || row.current?.contains(document.activeElement)) return;
    row.current?.focus({ preventScroll: true });
    row.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);

  function onKeyDown(event: KeyboardEvent): void {
    const act = event.target === event.currentTarget && keys[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }

  const { why, notes, paths, evidence, choices } = item;
  const change = soleChangeOf(item);
  const isAcross = notes.some(({ folder }) => folder !== item.folder);
  const names = folderNames(notes.map(({ folder }) => folder));
  return (
    <li
      ref={row}
      tabIndex={isCurrent ? 0 : -1}
      aria-current={isCurrent}
      onFocus={on.onFocus}
      onKeyDown={onKeyDown}
    >
      {choices.length === 1 && (
        <input
          type="checkbox"
          aria-label={why}
          tabIndex={-1}
          checked={isSelected}
          onChange={on.onToggle}
          // The page's keys do not work from inside a field.
          onFocus={() => row.current?.focus()}
        />
      )}
      <div>
        {change ? <ChangedText change={change} /> : <p dir="auto">{why}</p>}
        {evidence.length > 0 && <Evidence evidence={evidence} />}
        {choices.length > 1 && (
          <p className="hint anywhere">{choices.map(({ label }) => label).join(' · ')}</p>
        )}
        <p className="hint notes">
          {origin !== undefined && !isAcross && <bdi>{origin}</bdi>}
          {notes.map((note) => (
            <NoteLink
              key={note.id}
              note={{ ...note, title: isAcross ? `${names.get(note.folder)}: ${note.path}` : note.path }}
            />
          ))}
          {paths.length > notes.length && <span>and {paths.length - notes.length} more</span>}
        </p>
      </div>
      <Button look="quiet" shortcut="D" tabIndex={isCurrent ? 0 : -1} onClick={on.onDismiss}>
        Dismiss
      </Button>
    </li>
  );
}
