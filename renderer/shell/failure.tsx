import { Component, type ReactElement, type ReactNode } from 'react';
import { messageOf } from '../../app/contract/errors.ts';
import { ask } from '../client/ask.ts';
import { refetch } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { sayProblem } from '../kit/messages.tsx';
import type { Route } from '../kit/navigation.ts';
import { Problem } from '../kit/page.tsx';
import { Frontispiece } from '../morning/frontispiece.tsx';

interface FailureProps {
  readonly title: string;
  readonly message: string;
  readonly onRetry?: () => void;
}

/** Stands in for a page that cannot be shown. */
export function Failure({ title, message, onRetry = () => void refetch() }: FailureProps): ReactElement {
  return (
    <Frontispiece title={title} lead="Nothing has been overwritten, and your notes are as you left them.">
      <Problem message={message} />
      <div className="row">
        <Button look="primary" onClick={onRetry}>
          Try again
        </Button>
        <Button onClick={() => void ask('showDataFolder').catch(sayProblem)}>Show the data folder</Button>
      </div>
    </Frontispiece>
  );
}

interface BoundaryProps {
  readonly route: Route;
  readonly children: ReactNode;
}

/** Keeps a fault in one page from blanking the window. Going to another page clears it. */
export class FailureBoundary extends Component<BoundaryProps, { readonly message: string | null }> {
  override state = { message: null };

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override componentDidUpdate(before: BoundaryProps): void {
    if (before.route !== this.props.route) this.clear();
  }

  private readonly clear = (): void => this.setState({ message: null });

  override render(): ReactNode {
    const { message } = this.state;
    if (message === null) return this.props.children;
    return <Failure title="This page could not be shown" message={message} onRetry={this.clear} />;
  }
}
