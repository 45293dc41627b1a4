import { useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import type { Input } from '../../app/contract/ipc.ts';
import { MAX_TEXT_CHARS, type TidyChoice, type TidyItem } from '../../app/contract/tidy.ts';
import { ask } from '../client/ask.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { Problem } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { count } from '../kit/wording.ts';
import { ChangesByFile, Evidence } from './changes.tsx';

/** How far each key scrolls the preview while the button has the focus. */
const SCROLL_PAGES: Readonly<Record<string, number>> = {
  ArrowDown: 0.2,
  ArrowUp: -0.2,
  PageDown: 0.9,
  PageUp: -0.9,
};

interface ApplyDialogProps {
  /** Of several, each is applied with its first choice. */
  readonly items: readonly TidyItem[];
  /** The choice that a single item opens with. */
  readonly opening?: TidyChoice;
  readonly apply: (chosen: Input<'applyItems'>) => Promise<unknown>;
  readonly onClose: () => void;
}

/** All that will be written, by file. A text that the user has edited is previewed again before it can be applied. */
export function ApplyDialog({ items, opening, apply, onClose }: ApplyDialogProps): ReactElement {
  const { run, busy, error } = useAction();
  const preview = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const actions = useRef<HTMLDivElement>(null);
  const choices = items.length === 1 ? (items[0]?.choices ?? []) : [];
  const [choice, setChoice] = useState<TidyChoice | undefined>(opening ?? choices[0]);
  const [text, setText] = useState(choice?.text);
  const changes = choice?.changes ?? items.flatMap((item) => item.choices[0]?.changes ?? []);
  const files = new Set(changes.map(({ folder, path }) => `${folder}/${path}`));
  const isEdited = text !== choice?.text;
  const focusButton = (): void => actions.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();

  function choose(chosen: TidyChoice): void {
    setChoice(chosen);
    setText(chosen.text);
    focusButton();
  }

  function goOn(): void {
    if (busy) return;
    const chosen = { ids: items.map(({ id }) => id), choice: choice?.name, text };
    if (isEdited)
      run(() => ask('previewItems', chosen).then(([item]) => item?.choices[0] && choose(item.choices[0])));
    else run(() => apply(chosen).then(onClose));
  }

  function onButtonKey(event: KeyboardEvent): void {
    // An Enter that is still held from opening the preview must not apply it.
    if (event.repeat && event.key === 'Enter') event.preventDefault();
    preview.current?.scrollBy({ top: (SCROLL_PAGES[event.key] ?? 0) * preview.current.clientHeight });
  }

  function onFieldKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    if (isEdited) goOn();
    else focusButton();
  }

  const title =
    files.size === 0
      ? 'No file changes'
      : `${count(changes.length, 'change')} in ${count(files.size, 'note')}`;
  return (
    <Dialog title={title} onClose={onClose}>
      <Choices choices={choices} current={choice} onChoose={choose} onEdit={() => field.current?.focus()} />
      <div ref={preview} className="tidy-preview stack" role="group" aria-label="Changes" tabIndex={0}>
        {text !== undefined && (
          <label>
            <span className="hint">
              Your wording: <kbd>E</kbd> edits it, and <kbd>Ctrl+Enter</kbd> previews that
            </span>
            <textarea
              ref={field}
              dir="auto"
              maxLength={MAX_TEXT_CHARS}
              readOnly={busy}
              value={text}
              onChange={({ target }) => setText(target.value)}
              onKeyDown={onFieldKey}
            />
          </label>
        )}
        {items[0]?.type === 'conflict' && <Evidence evidence={items[0].evidence} />}
        {files.size === 0 && <p>This stays off the list until its text changes.</p>}
        {!isEdited && <ChangesByFile changes={changes} folders={items.map(({ folder }) => folder)} />}
      </div>
      <Problem message={error} />
      <div ref={actions} className="tidy-actions row end">
        <p className="hint">One undo takes it all back.</p>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look="primary"
          shortcut="Enter"
          data-autofocus
          aria-disabled={busy}
          onKeyDown={onButtonKey}
          onClick={goOn}
        >
          {isEdited ? 'Preview' : busy ? 'Applying…' : 'Apply'}
        </Button>
      </div>
    </Dialog>
  );
}

interface ChoicesProps {
  readonly choices: readonly TidyChoice[];
  readonly current?: TidyChoice;
  readonly onChoose: (choice: TidyChoice) => void;
  readonly onEdit?: () => void;
}

/** An item's choices, each with a digit for its key. Nothing, for fewer than two. */
export function Choices({ choices, current, onChoose, onEdit }: ChoicesProps): ReactElement | null {
  const keys = choices.map((each, at) => [at + 1, () => onChoose(each)] as const);
  useShortcuts({ ...Object.fromEntries(keys), e: onEdit });
  if (choices.length < 2) return null;
  return (
    <div className="tidy-choices" role="group" aria-label="Choices">
      {choices.map((each, at) => (
        <Button
          key={each.name}
          shortcut={String(at + 1)}
          aria-pressed={current && each.name === current.name}
          onClick={() => onChoose(each)}
        >
          <bdi>{each.label}</bdi>
        </Button>
      ))}
    </div>
  );
}
