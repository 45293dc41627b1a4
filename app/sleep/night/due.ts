import type { Context } from '../../actions/context.ts';
import { LEASES } from '../../actions/leases.ts';
import { nextMorning } from '../../actions/review/morning.ts';
import { HOUR_MS, localDate, nightDate } from '../../contract/dates.ts';
import type { ResonanceFragment } from '../../contract/fragment.ts';
import { lastEpisodeMs } from '../../journal/cards/episodes.ts';
import { costOn, unattendedNight } from '../../journal/sleep/model-use.ts';
import { failedOpinionIds } from '../../journal/sleep/opinions.ts';
import { isLeased } from '../../journal/upkeep/leases.ts';
import { modelName } from '../../model/names.ts';

/** A server that was down at two may be up by six. After a second failure the night is given up. */
const RETRY_AFTER_MS = 4 * HOUR_MS;
const MAX_FAILURES = 2;

/** The pairs of the next morning that have no second opinion, apart from those that this model has failed on. */
export function awaitingOpinion(context: Context, model: string): ResonanceFragment[] {
  const failed = failedOpinionIds(context.journal, model);
  return nextMorning(context).filter(({ id, opinion }) => opinion === null && !failed.includes(id));
}

/** Whether there is unattended work for the model. Idle time and power are the caller's to check. */
export function isSleepDue(context: Context): boolean {
  const { journal, settings } = context;
  const nowMs = context.now();
  if (settings.model === null || context.folders.length === 0) return false;
  const spent = costOn(journal, localDate(nowMs));
  if (spent.tokens >= settings.dailyTokens || spent.seconds >= settings.dailySeconds) return false;
  if (isLeased(journal, LEASES.sleep.name, nowMs)) return false;
  const night = unattendedNight(journal, nightDate(nowMs));
  if (night === null) return true;
  switch (night.outcome) {
    case 'stopped':
      return true;
    case 'failed':
      return night.failures < MAX_FAILURES && Math.abs(nowMs - night.atMs) >= RETRY_AFTER_MS;
    case 'done':
      // Later episodes may have changed the coming morning.
      return (
        (lastEpisodeMs(journal) ?? 0) > night.atMs &&
        awaitingOpinion(context, modelName(settings.model)).length > 0
      );
  }
}
