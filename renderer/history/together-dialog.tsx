import { useState, type ReactElement } from 'react';
import { placeOfChange } from '../../app/contract/fragment-wording.ts';
import type { Fragment } from '../../app/contract/fragment.ts';
import type { Output } from '../../app/contract/ipc.ts';
import type { Way } from '../../app/contract/note-edit.ts';
import { viewOf } from '../card/kinds/view.ts';
import { sendUndo } from '../card/triage.ts';
import { WayTabs } from '../card/way-tabs.tsx';
import { ask } from '../client/ask.ts';
import { refetch, useAction, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { say } from '../kit/messages.tsx';
import { Problem } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { count, spelledOut } from '../kit/wording.ts';

const WAYS: readonly { readonly way: Way; readonly key: string; readonly name: string }[] = [
  { way: 'beside', key: 'A', name: 'Links beside the passages' },
  { way: 'note', key: 'S', name: 'A new note each' },
  { way: 'daily', key: 'T', name: 'In today’s note' },
];

interface TogetherProps {
  readonly fragments: readonly Fragment[];
  readonly onClose: () => void;
}

/** Previews and writes several promotions at once. */
export function TogetherDialog({ fragments, onClose }: TogetherProps): ReactElement {
  const [writtenCount, setWrittenCount] = useState<number | null>(null);
  const close = (): void => {
    onClose();
    void refetch('notes');
  };
  return (
    <Dialog title="Write them together" onClose={close}>
      {writtenCount === null ? (
        <Chooser fragments={fragments} onWritten={setWrittenCount} />
      ) : (
        <Done writtenCount={writtenCount} onClose={close} />
      )}
    </Dialog>
  );
}

interface ChooserProps extends Pick<TogetherProps, 'fragments'> {
  readonly onWritten: (amount: number) => void;
}

function Chooser({ fragments, onWritten }: ChooserProps): ReactElement {
  const [way, setWay] = useState<Way>('beside');
  const [leftOutIds, setLeftOutIds] = useState<readonly number[]>([]);
  const ids = fragments.map(({ id }) => id).filter((id) => !leftOutIds.includes(id));
  const { data: drafts, error, isOutdated } = useQuery('previewTogether', { ids, way });
  const plans = (drafts ?? []).filter((draft) => 'plan' in draft);
  const writing = useAction();

  const write = (): void =>
    writing.run(() =>
      ask('writeTogether', { plans, way }).then(
        () => onWritten(plans.length),
        // A new preview follows a refusal.
        (refusal: unknown) => refetch('notes').then(() => Promise.reject(refusal as Error)),
      ),
    );
  const mayWrite = plans.length > 0 && !isOutdated && !writing.busy;
  useShortcuts({ enter: mayWrite && write });

  return (
    <>
      <WayTabs
        tabs={WAYS}
        current={WAYS.find((tab) => tab.way === way)}
        onChoose={(tab) => setWay(tab.way)}
      />
      <ul className="sheet together" aria-label="Preview" aria-busy={isOutdated} tabIndex={0} data-autofocus>
        {fragments.map((fragment) => (
          <li key={fragment.id}>
            <label>
              <input
                type="checkbox"
                checked={ids.includes(fragment.id)}
                onChange={({ target }) =>
                  setLeftOutIds(
                    target.checked
                      ? leftOutIds.filter((id) => id !== fragment.id)
                      : [...leftOutIds, fragment.id],
                  )
                }
              />
              <span>{viewOf(fragment).heading}</span>
            </label>
            <Drafted draft={drafts?.find(({ id }) => id === fragment.id && ids.includes(id))} />
          </li>
        ))}
      </ul>
      <Problem message={writing.error ?? error} />
      <div className="row sheet-foot">
        <Button look="primary" shortcut="Enter" disabled={!mayWrite} onClick={write}>
          Write {plans.length > 0 && plans.length}
        </Button>
      </div>
    </>
  );
}

function Drafted({
  draft,
}: {
  readonly draft: Output<'previewTogether'>[number] | undefined;
}): ReactElement | null {
  if (!draft) return null;
  if ('refusal' in draft) return <p className="hint">Left out: {draft.refusal}</p>;
  const [change] = draft.plan.changes;
  return (
    <>
      <p className="hint anywhere">
        {placeOfChange(change)} <bdi>{change.path}</bdi>
      </p>
      <pre className="draft">{change.text}</pre>
    </>
  );
}

function Done({
  writtenCount,
  onClose,
}: Pick<TogetherProps, 'onClose'> & { readonly writtenCount: number }): ReactElement {
  const { run, busy, error } = useAction();
  const undo = (): void =>
    run(async () => {
      const { message } = await sendUndo();
      onClose();
      say(message);
    });
  useShortcuts({ u: !busy && undo, 'mod+z': !busy && undo, enter: onClose });
  return (
    <>
      <p role="status">{spelledOut(`${count(writtenCount, 'is', 'are')} in your notes now.`)}</p>
      <Problem message={error} />
      <div className="row end">
        <Button shortcut="U" disabled={busy} onClick={undo}>
          Undo
        </Button>
        <Button look="primary" shortcut="Enter" onClick={onClose}>
          Done
        </Button>
      </div>
    </>
  );
}
