import type { ReactElement } from 'react';
import type { Settings } from '../../app/contract/settings.ts';
import { changeSettings } from '../client/ask.ts';
import { NumberField, Toggle } from '../kit/fields.tsx';
import { Section } from '../kit/page.tsx';

export function OnsetSettings({ settings }: { readonly settings: Settings }): ReactElement | null {
  if (settings.model === null) return null;
  const { onset } = settings;
  const [coolest, hottest] = onset.temperatureRange;
  const change = (changes: Partial<Settings['onset']>): Promise<unknown> =>
    changeSettings({ onset: { ...onset, ...changes } });

  return (
    <Section title="Sleep">
      <Toggle
        label="Open the morning with a few sentences"
        hint="They say what came of the night, also when nothing did."
        value={onset.return}
        save={(value) => change({ return: value })}
      />
      <Toggle
        label="Catch glimpses at sleep onset"
        hint="The model drifts over sentences from your notes, ever more loosely, and its half-formed ideas are developed later in the night. Tests have not shown that this brings better ideas."
        value={onset.enabled}
        save={(enabled) => change({ enabled })}
      />
      {onset.enabled && (
        <details>
          <summary>How onset runs</summary>
          <div className="stack">
            <NumberField
              label="Rounds"
              hint="Of four glimpses each. A full budget may add two, and a low one takes some away."
              min={1}
              max={10}
              value={onset.rounds}
              save={(rounds) => change({ rounds })}
            />
            <NumberField
              label="Time for onset"
              hint="Half as much again on a full budget, and less on a low one."
              unit="seconds"
              min={1}
              max={3600}
              value={onset.maxSeconds}
              save={(maxSeconds) => change({ maxSeconds })}
            />
            <NumberField
              label="Share of the night’s budget"
              unit="%"
              min={0}
              max={50}
              value={Math.round(100 * onset.budgetFraction)}
              save={(percent) => change({ budgetFraction: percent / 100 })}
            />
            <NumberField
              label="First temperature"
              min={0}
              max={hottest}
              step="any"
              value={coolest}
              save={(value) => change({ temperatureRange: [value, hottest] })}
            />
            <NumberField
              label="Last temperature"
              min={coolest}
              max={2}
              step="any"
              value={hottest}
              save={(value) => change({ temperatureRange: [coolest, value] })}
            />
            <Toggle
              label="Have the model rate each glimpse"
              hint="An unrated glimpse can be developed, but never reaches the morning as it is."
              value={onset.observer}
              save={(observer) => change({ observer })}
            />
            <NumberField
              label="Discard glimpses that score under"
              min={0}
              max={1}
              step="any"
              value={onset.confidenceFloor}
              save={(confidenceFloor) => change({ confidenceFloor })}
            />
          </div>
        </details>
      )}
    </Section>
  );
}
