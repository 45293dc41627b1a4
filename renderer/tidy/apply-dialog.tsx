import { useRef, type KeyboardEvent, type ReactElement } from 'react';
import type { ShownItem } from '../../app/contract/tidy.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { count } from '../kit/wording.ts';
import { ChangedSentence } from './item-row.tsx';

/** How far each key scrolls the preview while the button has the focus. */
const SCROLL_PAGES: Readonly<Record<string, number>> = {
  ArrowDown: 0.2,
  ArrowUp: -0.2,
  PageDown: 0.9,
  PageUp: -0.9,
};

interface ApplyDialogProps {
  readonly items: readonly ShownItem[];
  readonly apply: () => Promise<unknown>;
  readonly onClose: () => void;
}

/** All that will be written, by file. */
export function ApplyDialog({ items, apply, onClose }: ApplyDialogProps): ReactElement {
  const { run, busy } = useAction();
  const preview = useRef<HTMLDivElement>(null);
  const changes = items.flatMap(({ choices }) => choices[0]?.changes ?? []);
  const files = Map.groupBy(changes, ({ folder, path }) => `${folder}/${path}`);

  function onKeyDown(event: KeyboardEvent): void {
    // An Enter that is still held from opening the preview must not apply it.
    if (event.repeat && event.key === 'Enter') event.preventDefault();
    preview.current?.scrollBy({ top: (SCROLL_PAGES[event.key] ?? 0) * preview.current.clientHeight });
  }

  return (
    <Dialog title={`${count(changes.length, 'change')} in ${count(files.size, 'note')}`} onClose={onClose}>
      <div ref={preview} className="tidy-preview stack" role="group" aria-label="Changes" tabIndex={0}>
        {[...files].map(([file, inFile]) => (
          <div key={file}>
            <h3 className="path" title={file}>
              <bdi>{inFile[0]?.path}</bdi>
            </h3>
            {inFile
              .toSorted((a, b) => a.line - b.line)
              .map((change, at) => (
                <ChangedSentence key={at} change={change} />
              ))}
          </div>
        ))}
      </div>
      <div className="row end">
        <p className="hint">One undo takes it all back.</p>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look="primary"
          shortcut="Enter"
          data-autofocus
          aria-disabled={busy}
          onKeyDown={onKeyDown}
          onClick={() => !busy && run(() => apply().then(onClose))}
        >
          {busy ? 'Applying…' : 'Apply'}
        </Button>
      </div>
    </Dialog>
  );
}
