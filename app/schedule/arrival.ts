import { briefQuietMs, isAway, type Pace, type Presence } from './presence.ts';

/**
 * Whether the user has just come back. `isExpected` carries over from poll to poll: it is set by an absence,
 * so that someone who works through midnight is not greeted with a new morning.
 */
export function greet(
  isExpected: boolean,
  presence: Presence,
  pace: Pace,
): { isBack: boolean; isExpected: boolean } {
  if (presence.awakeMs === 0 || isAway(presence, pace)) return { isBack: false, isExpected: true };
  const { isBlind, isLocked } = presence.reading;
  // Where input cannot be seen, an unlocked machine that stays awake is the best sign there is.
  const isHere = isBlind ? !isLocked && presence.awakeMs >= briefQuietMs(pace) : presence.isActive;
  return { isBack: isExpected && isHere, isExpected: isExpected && !isHere };
}
