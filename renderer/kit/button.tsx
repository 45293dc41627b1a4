import type { ComponentProps, ReactElement } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  /** One `primary` a view at most; `quiet` has no outline; `link` sits in a sentence. */
  readonly look?: 'primary' | 'plain' | 'quiet' | 'link';
  /** The key that does the same. It is shown, and kept out of the button's name. */
  readonly shortcut?: string;
}

export function Button({ look = 'plain', shortcut, children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button ${look}`} aria-keyshortcuts={shortcut} {...rest}>
      {children}
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
    </button>
  );
}
