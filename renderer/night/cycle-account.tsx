import type { ReactElement } from 'react';
import type { CycleReport } from '../../app/contract/cycle.ts';
import { localTime } from '../../app/contract/dates.ts';
import type { Cost } from '../../app/contract/model.ts';
import { FragmentList } from '../card/fragment-list.tsx';
import { Section } from '../kit/page.tsx';
import { count } from '../kit/wording.ts';
import { Hypnogram } from './hypnogram.tsx';
import { OpeningText } from './morning-opening.tsx';
import { costInWords, duration, eventInWords, outcomeInWords, PHASE_NAMES } from './wording.ts';

interface CycleProps {
  readonly cycle: CycleReport;
}

export function CycleAccount({ cycle }: CycleProps): ReactElement {
  const [hypotheses = [], glimpses = []] = (['hypothesis', 'glimpse'] as const).map((kind) =>
    cycle.ideas.filter((idea) => idea.kind === kind),
  );
  return (
    <>
      <Hypnogram cycle={cycle} />
      {cycle.opening && <OpeningText opening={cycle.opening} />}
      {cycle.phases.some(({ status }) => status === 'stopped') && (
        <p className="soft">Lull was woken before the end. What it had found is kept for its next sleep.</p>
      )}
      {hypotheses.length > 0 && (
        <Section title="Hypotheses">
          <FragmentList fragments={hypotheses} />
        </Section>
      )}
      {glimpses.length > 0 && (
        <Section title="Glimpses">
          <details>
            <summary>{count(glimpses.length, 'half-formed idea')}</summary>
            <FragmentList fragments={glimpses} />
          </details>
        </Section>
      )}
      <Section title="Phases and cost">
        <Phases cycle={cycle} />
        {cycle.events.length > 0 && <Events cycle={cycle} />}
      </Section>
    </>
  );
}

function Phases({ cycle: { phases, budget, model } }: CycleProps): ReactElement {
  const total = (unit: keyof Cost): number => phases.reduce((sum, { cost }) => sum + cost[unit], 0);
  return (
    <>
      <table className="phases">
        <thead>
          <tr>
            <th scope="col">Phase</th>
            <th scope="col">Outcome</th>
            <th scope="col">Tokens</th>
            <th scope="col">Time</th>
          </tr>
        </thead>
        <tbody>
          {phases.map((report) => (
            <tr key={report.phase}>
              <th scope="row">{PHASE_NAMES[report.phase]}</th>
              <td className={report.status === 'failed' ? 'problem' : 'soft'}>{outcomeInWords(report)}</td>
              <td>{report.cost.tokens.toLocaleString('en')}</td>
              <td>{duration(report.cost.seconds)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="hint">
        In all {costInWords({ tokens: total('tokens'), seconds: total('seconds') })}, by {model}. The night’s
        budget was {costInWords(budget)}.
      </p>
    </>
  );
}

function Events({ cycle: { events } }: CycleProps): ReactElement {
  return (
    <details>
      <summary>{count(events.length, 'event')}</summary>
      <ol className="events">
        {events.map(({ atMs, event }, at) => (
          <li key={at}>
            <time className="soft">{localTime(atMs)}</time> {eventInWords(event)}
          </li>
        ))}
      </ol>
    </details>
  );
}
