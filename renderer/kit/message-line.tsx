import type { ReactElement } from 'react';
import { Button } from './button.tsx';
import { clearMessage, useMessage } from './messages.ts';

/** Always in the page, since a screen reader only announces changes to a region that it already knows. */
export function MessageLine(): ReactElement {
  const message = useMessage();
  return (
    <div className="message-line" role="status">
      {message && (
        <p className={message.isProblem ? 'problem' : undefined}>
          <span>{message.text}</span>
          {message.isProblem && (
            <Button look="link" onClick={clearMessage}>
              Close
            </Button>
          )}
        </p>
      )}
    </div>
  );
}
