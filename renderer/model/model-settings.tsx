import type { ReactElement } from 'react';
import type { Settings } from '../../app/contract/settings.ts';
import { changeSettings } from '../client/ask.ts';
import { useQuery } from '../client/queries.ts';
import { NumberField, Toggle } from '../kit/fields.tsx';
import { Problem, Section } from '../kit/page.tsx';
import { count } from '../kit/wording.ts';
import { ChooseModel } from './choose-model.tsx';
import { ChosenModel } from './chosen-model.tsx';
import { Consents } from './consent.tsx';
import { Conversations } from './conversations.tsx';

export function ModelSettings({ settings }: { readonly settings: Settings }): ReactElement {
  const { data: status, error } = useQuery('modelStatus');
  const { model } = settings;
  return (
    <Section
      title="Model"
      lead="Optional. A language model gives a second opinion on each pair, catches ideas and writes a nightly dream. It works while you are away and on mains power."
    >
      <Problem message={error} />
      {status && model === null && <ChooseModel offer={status.offer} />}
      {status && model !== null && (
        <>
          <ChosenModel
            key={JSON.stringify(model)}
            model={model}
            name={status.name}
            hostLackingConsent={status.hostLackingConsent}
          />
          <NumberField
            label="Tokens a day"
            hint={`${count(status.spentToday.tokens, 'token')} used today.`}
            value={settings.dailyTokens}
            min={1}
            save={(dailyTokens) => changeSettings({ dailyTokens })}
          />
          <NumberField
            label="Model time a day"
            hint={`${count(Math.ceil(status.spentToday.seconds / 60), 'minute')} used today.`}
            value={Math.ceil(settings.dailySeconds / 60)}
            min={1}
            unit="minutes"
            save={(minutes) => changeSettings({ dailySeconds: minutes * 60 })}
          />
          <Toggle
            label="Let the model hold pairs back"
            hint="Pairs that it doubts move from the morning to “more”. Small models are poor judges of this."
            value={settings.modelMayCull}
            save={(modelMayCull) => changeSettings({ modelMayCull })}
          />
          <Conversations folders={settings.conversations} />
        </>
      )}
      {status && <Consents hosts={status.consents} />}
    </Section>
  );
}
