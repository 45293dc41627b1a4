import type { ReactElement } from 'react';
import type { Settings } from '../../app/contract/settings.ts';
import { changeSettings } from '../client/ask.ts';
import { NumberField, TextField } from '../kit/fields.tsx';
import { Section } from '../kit/page.tsx';

export function CheckSettings({ settings }: { readonly settings: Settings }): ReactElement {
  return (
    <Section title="Outside checks" lead="V on a card shows it as a prompt for your own agent.">
      <TextField
        label="Command to send it to"
        hint="It runs only when you say so, for one card, and may send that card to its provider."
        value={settings.checkCommand ?? ''}
        input={{ placeholder: 'claude --print', spellCheck: false }}
        save={(command) => changeSettings({ checkCommand: command.trim() || null })}
      />
      {settings.checkCommand !== null && (
        <>
          <NumberField
            label="Seconds to wait for its answer"
            min={1}
            max={3600}
            value={settings.checkSeconds}
            save={(checkSeconds) => changeSettings({ checkSeconds })}
          />
          <NumberField
            label="Checks a day, at most"
            min={0}
            value={settings.dailyChecks}
            save={(dailyChecks) => changeSettings({ dailyChecks })}
          />
        </>
      )}
    </Section>
  );
}
