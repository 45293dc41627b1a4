import { useId, type ReactElement, type ReactNode } from 'react';

interface TitledProps {
  readonly title: string;
  /** A sentence under the title. */
  readonly lead?: ReactNode;
  readonly children?: ReactNode;
}

/** A scrolling page in one column, with the window's only `h1`. */
export function Page({ title, lead, children }: TitledProps): ReactElement {
  return (
    <div className="page">
      <header>
        <h1>{title}</h1>
        {lead && <p className="lead">{lead}</p>}
      </header>
      {children}
    </div>
  );
}

/** A part of a page, with its heading in the margin. */
export function Section({ title, lead, children }: TitledProps): ReactElement {
  const headingId = useId();
  return (
    <section className="section" aria-labelledby={headingId}>
      <h2 id={headingId}>{title}</h2>
      <div className="stack">
        {lead && <p className="soft">{lead}</p>}
        {children}
      </div>
    </section>
  );
}

/** Says what happened and what to do, where there is nothing else to show. The children are its buttons. */
export function Empty({ title, lead, children }: TitledProps): ReactElement {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {lead && <p className="soft">{lead}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

/** Shows nothing while `message` is null. */
export function Problem({ message }: { readonly message: string | null }): ReactElement | null {
  return message === null ? null : (
    <p className="problem" role="alert">
      {message}
    </p>
  );
}
