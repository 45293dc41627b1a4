import type { ReactElement } from 'react';
import type { SentenceModelOffer } from '../../app/contract/calls/model.ts';
import { folderName } from '../../app/contract/folder-names.ts';
import { formatBytes } from '../../app/contract/sizes.ts';
import { ask } from '../client/ask.ts';
import { useAction, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { say, sayProblem } from '../kit/messages.tsx';
import { Section } from '../kit/page.tsx';
import './sentence-model.css';

/** The one click that fetches a sentence model which the notes lack. Shows nothing if they lack none. */
export function OfferSentenceModel(): ReactElement | null {
  const offer = useQuery('modelStatus').data?.sentenceModels.offer;
  return offer ? <Offer offer={offer} /> : null;
}

function Offer({ offer }: { readonly offer: SentenceModelOffer }): ReactElement {
  const { kind, aboutBytes, folders } = offer;
  const { run, busy } = useAction();
  // The user may have moved on by the time it ends.
  const download = (): Promise<void> =>
    ask('downloadSentenceModel', { kind }).then(
      () => say('The sentence model is ready. Lull will look for echoes while you are away.'),
      sayProblem,
    );
  return (
    <div className="model-offer">
      <div>
        <p>{kind === 'english' ? 'Find echoes too' : 'Find echoes in other languages'}</p>
        <p className="hint">
          {kind === 'multilingual' && (
            <>
              Much of <bdi>{folders.map((folder) => `“${folderName(folder)}”`).join(' and ')}</bdi> is not in
              English.{' '}
            </>
          )}
          A small model finds the same idea in other words. It comes from huggingface.co and runs on this
          computer.
        </p>
      </div>
      <Button disabled={busy} onClick={() => run(download)}>
        {busy ? 'Downloading…' : `Download (${formatBytes(aboutBytes)})`}
      </Button>
    </div>
  );
}

export function SentenceModelSettings(): ReactElement {
  const installed = useQuery('modelStatus').data?.sentenceModels.installed ?? [];
  return (
    <Section title="Echoes" lead="An echo is one idea that two of your notes put in different words.">
      {installed.map(({ kind, name }) => (
        <p key={kind}>
          <strong>{name}</strong>{' '}
          <span className="soft">
            finds them in {kind === 'english' ? 'English' : 'some fifty languages'}, on this computer
          </span>
        </p>
      ))}
      <OfferSentenceModel />
    </Section>
  );
}
