import { Fragment as Group, useEffect, useState, type ReactElement } from 'react';
import { folderName } from '../../app/contract/folder-names.ts';
import { placeOfChange } from '../../app/contract/fragment-wording.ts';
import { isAcrossPair, joinedNotes, type Fragment, type QuotedNote } from '../../app/contract/fragment.ts';
import type { Input, Output } from '../../app/contract/ipc.ts';
import { MAX_TITLE_CHARS, type Plan, type Way } from '../../app/contract/note-edit.ts';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { MarkedText } from './marked-text.tsx';
import type { Answer } from './triage.ts';
import { focusSheet, WayTabs } from './way-tabs.tsx';

interface Choice {
  readonly key: string;
  readonly name: string;
  readonly way: Way;
  /** The note that takes the link. */
  readonly note?: QuotedNote;
  /** The folder that takes the copy. */
  readonly folder?: string;
}

const LINK_KEYS = ['A', 'B', 'C'];

/** Until it is known which ways are open to a card, all are taken to be, so that no key is lost. */
export function choicesFor(fragment: Fragment, ways: Output<'waysToWrite'> | undefined): Choice[] {
  const links = joinedNotes(fragment).flatMap((note, index): Choice[] => {
    const key = LINK_KEYS[index];
    const isOpen = ways?.linkableIds.includes(note.id) ?? true;
    return key && isOpen ? [{ key, name: `Link in ${note.title}`, way: 'beside', note }] : [];
  });
  const copies = (isAcrossPair(fragment) ? joinedNotes(fragment) : []).flatMap(
    ({ folder }, index): Choice[] => {
      const key = LINK_KEYS[index];
      return key ? [{ key, name: `Copy to ${folderName(folder)}`, way: 'copy', folder }] : [];
    },
  );
  if (copies.length > 0) return [...copies, { key: 'S', name: 'New note', way: 'note' }];
  const daily: Choice[] =
    ways?.hasDailyNotes === false ? [] : [{ key: 'T', name: 'Today’s note', way: 'daily' }];
  return [{ key: 'S', name: 'New note', way: 'note' }, ...daily, ...links];
}

interface WriteDialogProps {
  readonly fragment: Fragment;
  readonly choices: readonly Choice[];
  readonly chosenKey: string;
  readonly isSaving: boolean;
  /** Null closes it. */
  readonly onChoose: (key: string | null) => void;
  readonly onAnswer: (answer: Answer) => void;
}

/** Shows exactly what one way of writing would add, and writes it on Enter. */
export function WriteDialog(props: WriteDialogProps): ReactElement {
  return (
    <Dialog title="Write it down" onClose={() => props.onChoose(null)}>
      <Ways {...props} />
    </Dialog>
  );
}

function Ways({
  fragment,
  choices,
  chosenKey,
  isSaving,
  onChoose,
  onAnswer,
}: WriteDialogProps): ReactElement {
  const [isAtEnd, setAtEnd] = useState(false);
  const [title, setTitle] = useState('');
  const [isNaming, setNaming] = useState(false);
  const choice = choices.find(({ key }) => key === chosenKey);
  const toggleEnd =
    choice?.way === 'beside' &&
    ((): void => {
      setAtEnd(!isAtEnd);
      focusSheet();
    });
  const rename = choice?.way === 'note' && (() => setNaming(true));
  useShortcuts({ e: toggleEnd, r: rename });

  const way = toggleEnd && isAtEnd ? 'end' : choice?.way;
  const request = { id: fragment.id, way, into: choice?.note?.path, title };
  const write = (plan: Plan): void => {
    onChoose(null);
    onAnswer({ type: 'write', plan, way, title });
  };
  const option = (
    <>
      {toggleEnd && (
        <Button look="quiet" shortcut="E" onClick={toggleEnd}>
          {isAtEnd ? 'Beside the passage instead' : 'At the end instead'}
        </Button>
      )}
      {rename && !isNaming && (
        <Button look="quiet" shortcut="R" onClick={rename}>
          Rename
        </Button>
      )}
      {rename && isNaming && (
        <input
          autoFocus
          type="text"
          dir="auto"
          aria-label="The note’s name"
          placeholder="The note’s name"
          maxLength={MAX_TITLE_CHARS}
          defaultValue={title}
          onBlur={({ target }) => {
            setTitle(target.value.trim());
            setNaming(false);
          }}
          onKeyDown={(event) => {
            if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
            event.preventDefault();
            if (event.key === 'Escape') event.currentTarget.value = title;
            focusSheet();
          }}
        />
      )}
    </>
  );

  return (
    <>
      <WayTabs tabs={choices} current={choice} onChoose={({ key }) => onChoose(key)} />
      {choice && !isSaving ? (
        <Preview
          key={JSON.stringify([request, fragment.remark])}
          request={request}
          note={choice.note}
          folder={choice.folder}
          onWrite={write}
        >
          {option}
        </Preview>
      ) : (
        <Sheet problem={choice ? null : 'This card cannot be written that way.'}>{option}</Sheet>
      )}
    </>
  );
}

interface PreviewProps extends Pick<SheetProps, 'note' | 'children'> {
  readonly request: Input<'previewWrite'>;
  readonly folder?: string;
  readonly onWrite: (plan: Plan) => void;
}

function Preview({ request, folder, onWrite, ...rest }: PreviewProps): ReactElement {
  const { data: plans, error } = useQuery('previewWrite', request);
  const plan = plans?.find(
    ({ changes: [first] }) =>
      first.path === (request.into ?? first.path) && first.folder === (folder ?? first.folder),
  );
  const problem =
    error ??
    (plans && !plan ? `That ${folder ? 'folder cannot take the copy' : 'note cannot take the link'}.` : null);
  return <Sheet plan={plan} problem={problem} onWrite={plan && (() => onWrite(plan))} {...rest} />;
}

interface SheetProps {
  readonly plan?: Plan;
  readonly problem: string | null;
  readonly note?: QuotedNote;
  readonly onWrite?: () => void;
  readonly children: ReactElement;
}

function Sheet({ plan, problem, note, onWrite, children }: SheetProps): ReactElement {
  useShortcuts({ enter: onWrite });
  useEffect(focusSheet, []);
  const change = plan?.changes[0];
  return (
    <>
      <div className="sheet" role="group" aria-label="Preview" tabIndex={0}>
        {!change && (
          <p className={problem === null ? 'hint drafting' : 'soft'} role="status">
            {problem ?? 'Drafting…'}
          </p>
        )}
        {change && (
          <p className="hint anywhere">
            {placeOfChange(change)} <bdi className="file-name">{change.path}</bdi>
          </p>
        )}
        {change?.splices && note && (
          <p className="soft" dir="auto">
            <MarkedText {...note.quote} marks={[]} />
          </p>
        )}
        {change && <pre className="draft">{change.text}</pre>}
        {plan?.changes.slice(1).map((other) => (
          <Group key={other.path}>
            <p className="hint anywhere">
              {placeOfChange(other)} <bdi className="file-name">{other.path}</bdi>
            </p>
            <pre className="draft">{other.text}</pre>
          </Group>
        ))}
      </div>
      <div className="row sheet-foot">
        {children}
        <Button look="primary" shortcut="Enter" disabled={!onWrite} onClick={onWrite}>
          Write
        </Button>
      </div>
    </>
  );
}
