import type { ReactElement } from 'react';
import type { Settings } from '../../app/contract/settings.ts';
import { ask, changeSettings } from '../client/ask.ts';
import { useAction } from '../client/queries.ts';
import { refreshAfter } from '../client/reading.ts';
import { ExportButtons } from '../history/export-buttons.tsx';
import { Button } from '../kit/button.tsx';
import { Problem, Section } from '../kit/page.tsx';
import { ChooseFolder } from './add-folder.tsx';

export function YourData({ settings: { dreamLogFolder } }: { readonly settings: Settings }): ReactElement {
  const { run, error } = useAction();
  const keepCopyIn = (folder: string | null): void =>
    run(() => refreshAfter(changeSettings({ dreamLogFolder: folder })));

  return (
    <Section title="Your data">
      <div className="field">
        <div>
          A copy of the dream-log
          <p className="path">
            {dreamLogFolder ?? 'A Markdown file a day, in a folder of your choice. Your vault will do.'}
          </p>
        </div>
        <div className="control">
          {dreamLogFolder !== null && (
            <Button look="quiet" onClick={() => keepCopyIn(null)}>
              Stop copying
            </Button>
          )}
          <ChooseFolder purpose="Choose a folder for the dream-log" onChoose={keepCopyIn}>
            Choose…
          </ChooseFolder>
        </div>
        <Problem message={error} />
      </div>
      <div className="field">
        <div>
          Export
          <p className="hint">Pairs, ideas and verdicts.</p>
        </div>
        <ExportButtons />
      </div>
      <div className="field">
        <div>
          The data folder
          <p className="hint">The journal, its backups, the settings and the logs.</p>
        </div>
        <Button onClick={() => run(() => ask('showDataFolder'))}>Show</Button>
      </div>
    </Section>
  );
}
