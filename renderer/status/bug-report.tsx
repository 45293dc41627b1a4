import { useState, type ReactElement } from 'react';
import { ask } from '../client/ask.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { say } from '../kit/messages.tsx';
import { Problem, Section } from '../kit/page.tsx';

export function BugReport(): ReactElement {
  const [text, setText] = useState<string | null>(null);
  const { run, busy, error } = useAction();
  return (
    <Section title="Bug report" lead="A text about Lull and this computer, which you see before you copy it.">
      <div className="row">
        <Button disabled={busy} onClick={() => run(() => ask('bugReport').then(setText))}>
          {busy ? 'Checking…' : 'Make a report…'}
        </Button>
      </div>
      <Problem message={error} />
      {text !== null && <ReportDialog text={text} onClose={() => setText(null)} />}
    </Section>
  );
}

function ReportDialog({
  text,
  onClose,
}: {
  readonly text: string;
  readonly onClose: () => void;
}): ReactElement {
  const { run, error } = useAction();
  async function copy(): Promise<void> {
    await ask('copyText', { text });
    onClose();
    say('The report is copied.');
  }
  return (
    <Dialog title="Bug report" onClose={onClose}>
      <p className="soft">It holds nothing of your notes, and no name, path or key. Lull sends it nowhere.</p>
      <pre className="report" role="region" aria-label="The report" tabIndex={0}>
        {text}
      </pre>
      <Problem message={error} />
      <div className="row end">
        <Button look="primary" data-autofocus onClick={() => run(copy)}>
          Copy
        </Button>
      </div>
    </Dialog>
  );
}
