import type { modelQueries, ModelStatus } from '../../contract/calls/model.ts';
import { localDate } from '../../contract/dates.ts';
import { LullError } from '../../contract/errors.ts';
import type { Narrative } from '../../contract/sleep.ts';
import { shiftDay } from '../../cycle/days.ts';
import { consentedHosts, giveConsent, withdrawConsent } from '../../journal/consents.ts';
import { costOn } from '../../journal/model-costs.ts';
import { allNarratives, deleteNarrative, narrativeOf } from '../../journal/narratives.ts';
import { DEFAULT_MODELS, DEFAULT_MODELS_ABOUT_BYTES } from '../../model/default-models.ts';
import { evidentHosts } from '../../model/address.ts';
import { bytesHere } from '../../model/download.ts';
import { modelName } from '../../model/model-name.ts';
import type { Actions, Context } from '../context.ts';
import { modelsFolder } from './folders.ts';

export function modelStatus({ home, journal, settings, now }: Context): ModelStatus {
  const files = Object.values(DEFAULT_MODELS);
  const consents = consentedHosts(journal);
  const evident = settings.model && 'url' in settings.model ? evidentHosts(settings.model) : [];
  return {
    name: settings.model && modelName(settings.model),
    spentToday: costOn(journal, localDate(now())),
    consents,
    hostLackingConsent: evident.find((host) => !consents.includes(host)) ?? null,
    offer: {
      names: files.map(modelName),
      aboutBytes: DEFAULT_MODELS_ABOUT_BYTES,
      bytesHere: files.reduce((sum, file) => sum + bytesHere(modelsFolder(home), file), 0),
    },
  };
}

export function setConsent({ journal, now }: Context, input: { host: string; given: boolean }): void {
  const host = URL.parse(
    input.host.includes('://') ? input.host : `lull://${input.host}`,
  )?.host.toLowerCase();
  if (!host)
    throw new LullError(`"${input.host}" is not a host, such as api.example.com or 192.168.1.5:11434.`);
  if (input.given) giveConsent(journal, host, now());
  else if (!withdrawConsent(journal, host))
    throw new LullError(`There is no consent for ${host} to withdraw.`);
}

export function dreamOfMorning({ journal }: Context, { date }: { date: string }): string | null {
  const belongs = ({ day, createdMs }: Narrative): boolean =>
    localDate(createdMs) === date || day === shiftDay(date, -1);
  return allNarratives(journal).find(belongs)?.day ?? null;
}

export const modelQueryActions: Actions<typeof modelQueries> = {
  modelStatus,
  setConsent,
  diaryDays: ({ journal }) => allNarratives(journal).map(({ day }) => day),
  diary: ({ journal }, { day }) => narrativeOf(journal, day),
  dreamOfMorning,
  deleteNarrative: ({ journal }, { day }) => deleteNarrative(journal, day),
};
