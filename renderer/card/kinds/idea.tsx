import type { ReactElement } from 'react';
import { describeCard } from '../../../app/contract/fragment-wording.ts';
import { joinedNotes, quotedNotes, type IdeaFragment } from '../../../app/contract/fragment.ts';
import { Star } from '../../kit/star.tsx';
import { isLong } from '../marked-text.tsx';
import { SourcePassage } from './source-passage.tsx';
import type { View } from './view.ts';

export function ideaView(fragment: IdeaFragment): View {
  const titles = joinedNotes(fragment).map(({ title }) => title);
  return {
    label: `${describeCard(fragment).name} from ${titles.join(' and ')}`,
    face: <Idea fragment={fragment} />,
    heading: <bdi>{fragment.text}</bdi>,
    summary: <span className="by-model">Written by a model</span>,
    facts: {
      Model: fragment.model,
      Provenance: fragment.provenance,
      Confidence: fragment.confidence.toFixed(2),
      'Marked as': fragment.marker ?? undefined,
    },
    stroke: 'idea',
  };
}

function Idea({ fragment }: { readonly fragment: IdeaFragment }): ReactElement {
  return (
    <div className="idea-card">
      <Star />
      <h2 className="label by-model">{describeCard(fragment).name}, written by a model</h2>
      {fragment.question !== null && (
        <p className="soft">
          On your question: <q dir="auto">{fragment.question}</q>
        </p>
      )}
      <p className="idea-text" dir="auto" data-long={isLong('text', fragment.text)}>
        {fragment.text}
      </p>
      <p className="hint">
        {fragment.marker === 'anxiety' && <strong className="worry">Flagged as a worry. </strong>}
        {fragment.kind === 'glimpse' ? 'A half-formed thought' : 'A proposal'}, not a fact. It grew from these
        words of yours.
      </p>
      <div className="spread" data-long>
        {quotedNotes(fragment).map((note, index) => (
          <SourcePassage key={index} note={note} />
        ))}
      </div>
    </div>
  );
}
