import type { ReactElement } from 'react';
import { Button } from '../kit/button.tsx';
import { Problem } from '../kit/page.tsx';
import { OfferSentenceModel } from '../model/sentence-model.tsx';
import { ChooseFolder, FoundFolders } from '../settings/add-folder.tsx';
import { StartAtLogin } from '../settings/start-at-login.tsx';
import { Frontispiece } from './frontispiece.tsx';

interface WelcomeProps {
  /** Why the last choice was refused. */
  readonly error: string | null;
  /** Null stands for the sample notes. */
  readonly onChoose: (path: string | null) => void;
}

export function Welcome({ error, onChoose }: WelcomeProps): ReactElement {
  return (
    <Frontispiece
      className="welcome"
      title="Let your notes dream"
      lead="While you are away, Lull wanders through your Markdown notes. In the morning it shows a few pairs that belong together and that you never linked."
    >
      <div className="row">
        <ChooseFolder look="primary" onChoose={onChoose}>
          Choose a folder…
        </ChooseFolder>
        <Button onClick={() => onChoose(null)}>Try the sample notes</Button>
      </div>
      <Problem message={error} />
      <p className="hint">No note is read until you choose, and none is changed unless you ask.</p>
      <div className="stack offers">
        <FoundFolders chosen={[]} onChoose={onChoose} />
        <StartAtLogin />
        <OfferSentenceModel />
      </div>
    </Frontispiece>
  );
}
