import { useState, type ReactElement } from 'react';
import type { ShownItem } from '../../app/contract/tidy.ts';
import { Button } from '../kit/button.tsx';
import { openNote } from '../kit/links.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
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
  const editable = items.filter(({ choices }) => choices.length > 0);
  const selected = editable.filter(({ id }) => selectedIds.has(id));
  const isAll = selected.length === editable.length;
  const toApply = selected.length > 0 ? selected : editable.filter((item) => item === current);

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
            isCurrent={item === current}
            isSelected={selectedIds.has(item.id)}
            keys={{ ' ': selectAndGoOn, ArrowDown: () => moveBy(1), ArrowUp: () => moveBy(-1) }}
            onFocus={() => moveTo(item)}
            onToggle={() => toggle(item)}
            onDismiss={() => tidy.dismiss(item)}
          />
        ))}
      </ul>
      {(hasMore || editable.length > 0) && (
        <footer className="row">
          {editable.length > 0 && (
            <>
              <Button look="primary" shortcut="Enter" onClick={() => setPreviewed(toApply)}>
                {selected.length > 0 ? `Preview ${selected.length} selected` : 'Preview this one'}
              </Button>
              <Button look="quiet" shortcut="X" onClick={selectAndGoOn}>
                Select
              </Button>
              <Button look="quiet" shortcut="A" onClick={toggleAll}>
                {isAll ? 'Select none' : `Select all ${editable.length}`}
              </Button>
            </>
          )}
          {hasMore && (
            <Button look="quiet" shortcut="M" onClick={tidy.showMore}>
              Show more
            </Button>
          )}
        </footer>
      )}
      {previewed.length > 0 && (
        <ApplyDialog
          items={previewed}
          apply={() => tidy.apply(previewed).then(() => setSelectedIds(new Set()))}
          onClose={() => setPreviewed([])}
        />
      )}
    </>
  );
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
