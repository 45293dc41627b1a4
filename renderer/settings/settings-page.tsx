import type { ReactElement } from 'react';
import type { Settings } from '../../app/contract/settings.ts';
import type { FolderStatus } from '../../app/contract/status.ts';
import { CheckSettings } from '../check/check-settings.tsx';
import { changeSettings } from '../client/ask.ts';
import { NumberField, Toggle } from '../kit/fields.tsx';
import { Page, Section } from '../kit/page.tsx';
import { ModelSettings } from '../model/model-settings.tsx';
import { SentenceModelSettings } from '../model/sentence-model.tsx';
import { OnsetSettings } from '../night/onset-settings.tsx';
import { Exclusions } from './exclusions.tsx';
import { Folders } from './folders.tsx';
import { Learning } from './learning.tsx';
import './settings.css';
import { StartAtLogin } from './start-at-login.tsx';
import { YourData } from './your-data.tsx';

interface SettingsPageProps {
  readonly settings: Settings;
  readonly folders: readonly FolderStatus[];
}

export function SettingsPage({ settings, folders }: SettingsPageProps): ReactElement {
  return (
    <Page title="Settings" lead="Each change is saved as you make it.">
      <Folders folders={folders} />
      <Mornings settings={settings} />
      <Timing settings={settings} />
      <Exclusions settings={settings} />
      <Learning />
      <SentenceModelSettings />
      <ModelSettings settings={settings} />
      <OnsetSettings settings={settings} />
      <CheckSettings settings={settings} />
      <YourData settings={settings} />
    </Page>
  );
}

function Mornings({ settings }: { readonly settings: Settings }): ReactElement {
  return (
    <Section title="Mornings">
      <NumberField
        label="Cards in a morning"
        hint="There are fewer when few pairs are good enough."
        min={1}
        max={50}
        value={settings.morningSize}
        save={(morningSize) => changeSettings({ morningSize })}
      />
      <Toggle
        label="Write the link on every promotion"
        hint="One line at the end of the first note. The card shows it, and Undo takes it out."
        value={settings.linkOnPromote}
        save={(linkOnPromote) => changeSettings({ linkOnPromote })}
      />
      <Toggle
        label="Tell me when a morning is ready"
        hint="At most one notification a day, with no words from your notes."
        value={settings.notify}
        save={(notify) => changeSettings({ notify })}
      />
    </Section>
  );
}

function Timing({ settings }: { readonly settings: Settings }): ReactElement {
  return (
    <Section title="Dreaming">
      <StartAtLogin />
      <NumberField
        label="Minutes away before a dream"
        hint="If the computer sleeps sooner, Lull catches up once a day."
        min={0.02}
        step="any"
        value={Number((settings.idleSeconds / 60).toFixed(2))}
        save={(minutes) => changeSettings({ idleSeconds: Math.round(minutes * 60) })}
      />
      <NumberField
        label="Minutes between dreams"
        min={0}
        step="any"
        value={settings.cooldownMinutes}
        save={(cooldownMinutes) => changeSettings({ cooldownMinutes })}
      />
      <NumberField
        label="Dreams a day, at most"
        min={0}
        value={settings.dailyCap}
        save={(dailyCap) => changeSettings({ dailyCap })}
      />
      <NumberField
        label="Seconds between checks on whether you are away"
        min={1}
        max={86_400}
        step="any"
        value={settings.pollSeconds}
        save={(pollSeconds) => changeSettings({ pollSeconds })}
      />
    </Section>
  );
}
