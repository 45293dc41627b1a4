import { formatDistanceToNowStrict } from 'date-fns/formatDistanceToNowStrict';
import { useEffect, useLayoutEffect, useRef, type ReactElement } from 'react';
import { DAY_MS } from '../../app/contract/dates.ts';
import type { NoteLine, NotePage, OpenedPage, PageBlock } from '../../app/contract/note-page.ts';
import type { Quote } from '../../app/contract/resonance.ts';
import { Button } from '../kit/button.tsx';
import { openNote } from '../kit/links.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { dayOf } from '../kit/wording.ts';
import { Block } from './block.tsx';

/** A note to read, and the passage to open it at. A card's notes are such places as they stand. */
export interface Place extends Omit<NoteLine, 'line'> {
  readonly title: string;
  /** For a bare line, give no text and no marks. */
  readonly quote?: Quote | null;
}

interface PaneProps {
  readonly place: Place;
  /** The key that opens it in its own app. */
  readonly number: number;
  /** Undefined while it is being read. */
  readonly opened: OpenedPage | undefined;
  readonly onFollow: (place: Place) => void;
}

/** One note, which scrolls by itself. */
export function Pane({ place, number, opened, onFollow }: PaneProps): ReactElement {
  const note = opened?.note;
  const page = opened && 'page' in opened ? opened.page : undefined;
  const title = opened ? (note?.title ?? 'Not shown') : place.title;
  const edit = note ? () => openNote(note) : undefined;
  useShortcuts({ [number]: edit });

  const text = useRef<HTMLDivElement>(null);
  const isShown = page !== undefined;
  useLayoutEffect(() => {
    text.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'center', inline: 'nearest' });
  }, [isShown]);
  useEffect(() => {
    if (number === 1) text.current?.focus();
  }, [number]);

  return (
    <div className="pane">
      <div className="pane-head">
        <h3 dir="auto" title={note?.path}>
          {title}
        </h3>
        <Button look="quiet" shortcut={String(number)} disabled={!edit} onClick={edit}>
          Edit
        </Button>
        <p className="hint">{page && `Last written ${dated(page.writtenMs)}`}</p>
      </div>
      <div
        ref={text}
        className="pane-text"
        role="document"
        aria-label={title}
        aria-busy={!opened}
        tabIndex={0}
      >
        {!opened && <p className="hint drafting">Opening…</p>}
        {opened && 'refusal' in opened && <p className="aside">{opened.refusal}</p>}
        {page && (
          <Blocks
            page={page}
            quote={place.quote}
            onFollow={(to) => onFollow({ ...to, folder: place.folder })}
          />
        )}
      </div>
    </div>
  );
}

function dated(timeMs: number): string {
  const isOld = Date.now() - timeMs > 30 * DAY_MS;
  return isOld ? `${dayOf(timeMs)}, ${formatDistanceToNowStrict(timeMs)} ago` : dayOf(timeMs);
}

interface BlocksProps {
  readonly page: NotePage;
  readonly quote: Place['quote'];
  readonly onFollow: (to: Pick<Place, 'path' | 'title'>) => void;
}

function Blocks({
  page: { blocks, hasMoreBefore, hasMoreAfter },
  quote,
  onFollow,
}: BlocksProps): ReactElement {
  const quoted = quote && !quote.gone ? blockOf(quote, blocks) : undefined;
  return (
    <>
      {hasMoreBefore && <p className="aside">This is part of a long note, which begins further up.</p>}
      {blocks.map((block, index) => (
        <Block key={index} block={block} quote={block === quoted ? quote : null} onFollow={onFollow} />
      ))}
      {blocks.length === 0 && <p className="aside">This note holds no text.</p>}
      {hasMoreAfter && <p className="aside">The note goes on. Edit it to read the rest.</p>}
    </>
  );
}

/** The note may have been edited since the quote was taken, so its words count for more than its line. */
function blockOf({ text, line }: Quote, blocks: readonly PageBlock[]): PageBlock | undefined {
  const holding = blocks.filter((block) => block.text.includes(text));
  const candidates = holding.length > 0 ? holding : blocks;
  return candidates.findLast((block) => block.line <= line) ?? candidates[0];
}
