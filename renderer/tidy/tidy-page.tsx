import { useState, type ReactElement } from 'react';
import { TIDY_WORDING, type TidyType } from '../../app/contract/tidy.ts';
import { Button } from '../kit/button.tsx';
import { Empty, Page, Problem } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { ItemList } from './item-list.tsx';
import './tidy.css';
import { useTidy } from './use-tidy.ts';

export function TidyPage(): ReactElement {
  const tidy = useTidy();
  const [chosen, choose] = useState<TidyType>();
  // Most types are for an agent's memory. One that has had no items has no tab.
  const [filled, setFilled] = useState<ReadonlySet<TidyType>>(new Set());
  const found = new Set(tidy.lists?.flatMap(({ type, items }) => (items.length > 0 ? type : [])));
  if (!found.isSubsetOf(filled)) setFilled(filled.union(found));
  const lists = tidy.lists?.filter(({ type }) => filled.has(type)) ?? [];
  const list = lists.find(({ type }) => type === chosen) ?? lists[0];
  // Once shown, a list stays, also when its last item goes.
  if (list && !chosen) choose(list.type);

  function turn(by: number): void {
    const types = lists.map(({ type }) => type);
    if (list) choose(types.at((types.indexOf(list.type) + by) % types.length));
  }
  useShortcuts({ arrowright: () => turn(1), arrowleft: () => turn(-1), u: tidy.undo, 'mod+z': tidy.undo });

  return (
    <Page title="Tidy" lead="Small repairs to your notes. Nothing changes until you apply it.">
      <Problem message={tidy.error} />
      {!list && tidy.error === null && (
        <Empty title={tidy.lists ? 'Nothing to tidy' : 'Reading your notes'} />
      )}
      {list && (
        <div className="tidy">
          <nav aria-label="Kinds of repair">
            {lists.map(({ type, items, hasMore }) => (
              <button
                key={type}
                type="button"
                className="page-link"
                aria-current={type === list.type && 'page'}
                onClick={() => choose(type)}
              >
                {TIDY_WORDING[type].title}{' '}
                <span className="soft">
                  {items.length}
                  {hasMore && '+'}
                </span>
              </button>
            ))}
            <Button look="quiet" shortcut="U" onClick={tidy.undo}>
              Undo
            </Button>
          </nav>
          <p className="hint">{TIDY_WORDING[list.type].lead}</p>
          {list.items.length === 0 && !list.hasMore && (
            <Empty title={`No ${TIDY_WORDING[list.type].title.toLowerCase()}`} />
          )}
          {list.items.length === 0 && list.hasMore && tidy.isReading && <Empty title="Finding more" />}
          <ItemList key={list.type} items={list.items} hasMore={list.hasMore} tidy={tidy} />
        </div>
      )}
    </Page>
  );
}
