import { useState, type ReactElement } from 'react';
import type { Fragment } from '../../app/contract/fragment.ts';
import { Button } from '../kit/button.tsx';

interface RemarkFormProps {
  /** Null once it may not be shown: the line can then be copied, but not saved. */
  readonly fragment: Fragment | null;
  readonly onPromote: (remark: string) => void;
  readonly onCancel: () => void;
}

/** Promotes with a line of the user's own, or changes the line of a promotion. */
export function RemarkForm({ fragment, onPromote, onCancel }: RemarkFormProps): ReactElement {
  const [remark, setRemark] = useState(fragment?.remark ?? '');
  return (
    <form
      className="row remark"
      onSubmit={(event) => {
        event.preventDefault();
        onPromote(remark.trim());
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || event.nativeEvent.isComposing) return;
        event.preventDefault();
        onCancel();
      }}
    >
      <input
        autoFocus
        type="text"
        dir="auto"
        aria-label="A line of your own"
        placeholder="What do you see in it?"
        maxLength={1000}
        value={remark}
        onChange={({ target }) => setRemark(target.value)}
      />
      <Button look="primary" type="submit" shortcut="Enter" disabled={!fragment}>
        {fragment?.verdict === 'promoted' ? 'Save' : 'Promote'}
      </Button>
      <Button look="quiet" onClick={onCancel}>
        Cancel
      </Button>
    </form>
  );
}
