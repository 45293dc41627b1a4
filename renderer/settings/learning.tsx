import { useState, type ReactElement } from 'react';
import { ask } from '../client/ask.ts';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Confirm } from '../kit/dialog.tsx';
import { Problem, Section } from '../kit/page.tsx';
import { count } from '../kit/wording.ts';

const LANE_NAMES = { near: 'Near pairs', far: 'Far pairs' };

export function Learning(): ReactElement {
  const { data, error } = useQuery('taste');
  const [isAsking, setAsking] = useState(false);
  const learntFrom = data?.learntFrom ?? 0;

  return (
    <Section
      title="Your taste"
      lead="“Obvious” brings more far pairs, “unrelated” asks for stronger evidence, and a promotion brings more of its kind."
    >
      <Problem message={error} />
      <div className="rates">
        {data?.lanes.map(({ lane, judged, promoted }) => (
          <div key={lane}>
            <p className="label">{LANE_NAMES[lane]}</p>
            <p className="rate">{judged === 0 ? '–' : `${Math.round((100 * promoted) / judged)}%`}</p>
            <p className="hint">
              {judged === 0
                ? 'none judged yet'
                : `${promoted.toLocaleString('en')} promoted of ${judged.toLocaleString('en')}`}
            </p>
          </div>
        ))}
      </div>
      <div className="field">
        <div>
          Start learning afresh
          <p className="hint">The ranking now learns from {count(learntFrom, 'verdict')}.</p>
        </div>
        <Button disabled={learntFrom === 0} onClick={() => setAsking(true)}>
          Reset…
        </Button>
      </div>
      {isAsking && (
        <Confirm
          title="Reset the learning?"
          verb="Reset"
          act={() => ask('resetTaste')}
          onClose={() => setAsking(false)}
        >
          <p>The ranking goes back to how it began. Your verdicts stay, and no judged pair comes back.</p>
        </Confirm>
      )}
    </Section>
  );
}
