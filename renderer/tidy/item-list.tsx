import { useState, type ReactElement } from 'react';
import { folderNames } from '../../app/contract/folder-names.ts';
import type { Quote } from '../../app/contract/resonance.ts';
import type { ShownItem, TidyChange, TidyEvidence } from '../../app/contract/tidy.ts';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { openNote } from '../kit/links.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { Reader, type Spread } from '../reader/reader.tsx';
import { ApplyDialog } from './apply-dialog.tsx';
import { ItemRow } from './item-row.tsx';
import type { Tidy } from './use-tidy.ts';

interface ItemListProps {
  readonly items: readonly ShownItem[];
  readonly hasMore: boolean;
  readonly tidy: Tidy;
}

/** The items of one type, with a cursor and a selection. */
export function ItemList({ items, hasMore, tidy }: ItemListProps): ReactElement {
  const { current, moveTo, moveBy } = useCursor(items);
  const [selectedIds, setSelectedIds] = useState<ReadonlySet<string>>(new Set());
  const [previewed, setPreviewed] = useState<readonly ShownItem[]>([]);
  const [read, setRead] = useState<ShownItem>();
  // An item with several choices is a question, and is answered by itself.
  const editable = items.filter(({ choices }) => choices.length === 1);
  const selected = editable.filter(({ id }) => selectedIds.has(id));
  const isAll = selected.length === editable.length;
  const toApply =
    selected.length > 0 ? selected : items.filter((item) => item === current && item.choices.length > 0);

  const folders = useQuery('status').data?.folders.map(({ path }) => path) ?? [];
  const names = folders.length > 1 ? folderNames(folders) : undefined;

  const toggle = ({ id }: ShownItem): void => setSelectedIds((ids) => ids.symmetricDifference(new Set([id])));
  const toggleAll = (): void => setSelectedIds(new Set(isAll ? [] : editable.map(({ id }) => id)));
  const [first, second] = current?.notes ?? [];
  function selectAndGoOn(): void {
    if (current) toggle(current);
    moveBy(1);
  }
  useShortcuts({
    j: () => moveBy(1),
    k: () => moveBy(-1),
    arrowdown: () => moveBy(1),
    arrowup: () => moveBy(-1),
    x: selectAndGoOn,
    a: toggleAll,
    space: () => setRead(current),
    enter: () => setPreviewed(toApply),
    d: current && (() => tidy.dismiss(current)),
    m: hasMore && tidy.showMore,
    1: first && (() => openNote(first)),
    2: second && (() => openNote(second)),
  });

  return (
    <>
      <ul>
        {items.map((item) => (
          <ItemRow
            key={item.id}
            item={item}
            origin={names?.get(item.folder)}
            isCurrent={item === current}
            isSelected={selectedIds.has(item.id)}
            keys={{ ArrowDown: () => moveBy(1), ArrowUp: () => moveBy(-1) }}
            onFocus={() => moveTo(item)}
            onToggle={() => toggle(item)}
            onDismiss={() => tidy.dismiss(item)}
          />
        ))}
      </ul>
      {(hasMore || current) && (
        <footer className="row">
          {toApply.length > 0 && (
            <Button look="primary" shortcut="Enter" onClick={() => setPreviewed(toApply)}>
              {selected.length > 0 ? `Preview ${selected.length} selected` : 'Preview this one'}
            </Button>
          )}
          {editable.length > 0 && (
            <>
              <Button look="quiet" shortcut="X" onClick={selectAndGoOn}>
                Select
              </Button>
              <Button look="quiet" shortcut="A" onClick={toggleAll}>
                {isAll ? 'Select none' : `Select all ${editable.length}`}
              </Button>
            </>
          )}
          {current && (
            <Button look="quiet" shortcut="Space" onClick={() => setRead(current)}>
              Read
            </Button>
          )}
          {hasMore && (
            <Button look="quiet" shortcut="M" onClick={tidy.showMore}>
              Show more
            </Button>
          )}
        </footer>
      )}
      {read && <Reader spreads={spreadsOf(read)} onClose={() => setRead(undefined)} />}
      {previewed.length > 0 && (
        <ApplyDialog
          items={previewed}
          apply={(chosen) => tidy.apply(chosen).then((isApplied) => isApplied && setSelectedIds(new Set()))}
          onClose={() => setPreviewed([])}
        />
      )}
    </>
  );
}

/** The item's first note beside each of the others, scrolled to what would change. */
export function spreadsOf({ notes, evidence, choices }: ShownItem): Spread[] {
  const [first, ...others] = notes.map((note) => {
    const isHere = ({ folder, path }: TidyChange | TidyEvidence): boolean =>
      folder === note.folder && path === note.path;
    const [statement, change] = [evidence.find(isHere), choices[0]?.changes.find(isHere)];
    return {
      ...note,
      quote: statement
        ? { text: statement.text, line: statement.line, marks: [] }
        : change && quoteOf(change),
    };
  });
  if (!first) return [];
  if (others.length === 0) return [{ places: [first] }];
  return others.map((other) => ({ name: other.title, places: [first, other] }));
}

function quoteOf({ before, removed, after, line }: TidyChange): Quote {
  return { text: before + removed + after, line, marks: [[before.length, before.length + removed.length]] };
}

interface Cursor {
  readonly current: ShownItem | undefined;
  readonly moveTo: (item: ShownItem) => void;
  readonly moveBy: (steps: number) => void;
}

/** Stays with its item when the list is read again, and keeps its place when the item goes. */
function useCursor(items: readonly ShownItem[]): Cursor {
  const [cursor, setCursor] = useState<{ readonly id?: string; readonly at: number }>({ at: 0 });
  const clamp = (place: number): number => Math.max(0, Math.min(place, items.length - 1));
  const found = items.findIndex(({ id }) => id === cursor.id);
  const at = found >= 0 ? found : clamp(cursor.at);
  const goTo = (place: number): void => setCursor({ id: items[place]?.id, at: place });
  if (items[at]?.id !== cursor.id) goTo(at);
  return {
    current: items[at],
    moveTo: (item) => goTo(items.indexOf(item)),
    moveBy: (steps) => goTo(clamp(at + steps)),
  };
}
