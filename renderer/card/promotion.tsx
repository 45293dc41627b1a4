import { Fragment as ReactFragment, useState, type ReactElement, type ReactNode } from 'react';
import type { Fragment } from '../../app/contract/fragment.ts';
import type { Plan } from '../../app/contract/note-edit.ts';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { Problem } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { viewOf } from './kinds/view.ts';
import type { Answer } from './triage.ts';

interface OfferProps {
  readonly fragment: Fragment;
  readonly onAnswer: (answer: Answer) => void;
}

interface PromotionProps extends OfferProps {
  readonly isSaving: boolean;
  /** The other buttons of its row. */
  readonly children: ReactNode;
}

/** A promoted card's offer to put it into the notes, or what was put there. */
export function Promotion({ fragment, isSaving, onAnswer, children }: PromotionProps): ReactElement {
  const { remark, written } = fragment;
  const { offer } = viewOf(fragment);
  // An offer is made afresh after each save, so a write that was refused is followed by a new preview.
  const isOffered = !written && !isSaving;
  return (
    <>
      {offer === 'lines' && (
        <div className="lines">
          {isOffered && <LinkOffer fragment={fragment} onAnswer={onAnswer} />}
          {written && (
            <div className="line written">
              <p className="hint">
                Written in <bdi>{written.path}</bdi>
              </p>
              <code dir="auto">{written.text}</code>
            </div>
          )}
        </div>
      )}
      <div className="row">
        <p className="outcome">
          <strong>Promoted.</strong> {remark && <q dir="auto">{remark}</q>}
          {!remark && !written && !isSaving && 'No note has changed.'}
          {offer === 'note' && written && ` Saved as ${written.path}`}
        </p>
        {offer === 'note' && isOffered && <NoteOffer fragment={fragment} onAnswer={onAnswer} />}
        {children}
      </div>
    </>
  );
}

const LINE_KEYS = ['A', 'B'];

function LinkOffer({ fragment, onAnswer }: OfferProps): ReactElement {
  const { data: plans, error } = useQuery('previewWrite', { id: fragment.id });
  return (
    <>
      <Problem message={error} />
      {!plans && error === null && <p className="hint drafting">Drafting the link…</p>}
      {plans?.map((plan, index) => (
        <Line
          key={plan.changes[0].path}
          plan={plan}
          shortcut={LINE_KEYS[index]}
          onWrite={() => onAnswer({ type: 'write', plan })}
        />
      ))}
    </>
  );
}

interface LineProps {
  readonly plan: Plan;
  readonly shortcut?: string;
  readonly onWrite: () => void;
}

function Line({ plan: { changes }, shortcut = '', onWrite }: LineProps): ReactElement {
  useShortcuts({ [shortcut.toLowerCase()]: onWrite });
  return (
    <div className="line" role="group" aria-label={`The link for ${changes[0].path}`}>
      {changes.map(({ path, text }) => (
        <ReactFragment key={path}>
          <p className="hint" title={path}>
            At the end of <bdi>{path}</bdi>
          </p>
          <code dir="auto">{text}</code>
        </ReactFragment>
      ))}
      <Button shortcut={shortcut} onClick={onWrite}>
        Write link
      </Button>
    </div>
  );
}

function NoteOffer(props: OfferProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  useShortcuts({ s: () => setOpen(true) });
  return (
    <>
      <Button shortcut="S" onClick={() => setOpen(true)}>
        Save as a note…
      </Button>
      {isOpen && (
        <Dialog title="Save as a new note" onClose={() => setOpen(false)}>
          <NotePreview {...props} />
        </Dialog>
      )}
    </>
  );
}

function NotePreview({ fragment, onAnswer }: OfferProps): ReactElement {
  const { data: [plan] = [], error } = useQuery('previewWrite', { id: fragment.id });
  if (!plan) return error ? <Problem message={error} /> : <p className="soft">Drafting the note…</p>;
  const [edit] = plan.changes;
  return (
    <>
      <p className="soft anywhere">
        Lull will create <bdi className="file-name">{edit.path}</bdi> with exactly this text. While the note
        keeps Lull’s mark, it is never taken for your own writing.
      </p>
      <pre className="draft">{edit.text}</pre>
      <div className="row end">
        <Button autoFocus look="primary" onClick={() => onAnswer({ type: 'write', plan })}>
          Save note
        </Button>
      </div>
    </>
  );
}
