import type { ReactElement } from 'react';
import { joinedNotes, type Fragment, type NoteRef } from '../../app/contract/fragment.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import type { Answer } from './triage.ts';

interface NeverProps {
  /** Null once it may not be shown, which leaves nothing to choose. */
  readonly fragment: Fragment | null;
  readonly onAnswer: (answer: Answer) => void;
  readonly onClose: () => void;
}

export function NeverDialog(props: NeverProps): ReactElement {
  return (
    <Dialog title="Never show again" onClose={props.onClose}>
      <p className="soft">
        {props.fragment
          ? 'No file changes, and you can take it back.'
          : 'One of this card’s notes is excluded already.'}
      </p>
      <Options {...props} />
    </Dialog>
  );
}

function Options({ fragment, onAnswer, onClose }: NeverProps): ReactElement {
  const notes = fragment ? joinedNotes(fragment) : [];
  const folders = new Map(notes.map((note) => [folderOf(note), note]));
  // For a note at the top of its folder, "this folder" would be every note there is.
  folders.delete('');

  const options = [
    ...notes.map((note) => ({ scope: 'note' as const, note, name: note.title })),
    ...[...folders].map(([name, note]) => ({ scope: 'folder' as const, note, name })),
  ].map(({ scope, note, name }, index) => ({
    scope,
    name,
    key: String(index + 1),
    choose: () => {
      onClose();
      onAnswer({ type: 'never', note, scope });
    },
  }));
  useShortcuts(Object.fromEntries(options.map(({ key, choose }) => [key, choose])));

  return (
    <div className="options">
      {options.map(({ scope, name, key, choose }) => (
        <Button key={key} shortcut={key} onClick={choose}>
          <span>
            <span className="soft">The {scope}</span> <bdi>{name}</bdi>
          </span>
        </Button>
      ))}
    </div>
  );
}

function folderOf({ path }: NoteRef): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
