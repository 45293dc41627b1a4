import { useId, type PropsWithChildren, type ReactElement } from 'react';
import { Button } from './button.tsx';

/** A button that unfolds rarer ones above itself. */
export function Menu({ name, children }: PropsWithChildren<{ readonly name: string }>): ReactElement {
  const id = useId();
  return (
    <>
      <Button look="quiet" popoverTarget={id}>
        {name}
      </Button>
      <div
        id={id}
        className="menu"
        popover="auto"
        onClick={({ currentTarget }) => currentTarget.hidePopover()}
      >
        {children}
      </div>
    </>
  );
}
