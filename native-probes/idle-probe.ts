import { HOUR_MS } from '../app/contract/dates.ts';
import { messageOf } from '../app/contract/errors.ts';
import type { IdleSourceStatus } from '../app/contract/status.ts';
import type { IdleSource } from './idle-source.ts';

/** A broken source answers 0, and so does a user who types; but nobody types for an hour without a gap. */
const STUCK_AFTER_MS = HOUR_MS;
/** One bad answer is a hiccup. This many in a row mean that the source is out of order. */
const FAILURES_TO_GIVE_UP = 3;

export interface IdleReading {
  /** Null is unknown, which counts as busy. */
  readonly seconds: number | null;
  /** No source works here, so waiting for idle time would be waiting for ever. */
  readonly isBlind: boolean;
}

export interface IdleProbe {
  /** `awakeMs` is how long the machine has been awake since the last reading. */
  readonly read: (awakeMs: number) => Promise<IdleReading>;
  readonly describe: () => IdleSourceStatus[];
  readonly close: () => void;
}

/** What has been seen of one source. */
interface Track {
  readonly source: IdleSource;
  seconds: number | null;
  problem: string | null;
  failures: number;
  hasAnswered: boolean;
  zerosMs: number;
  longestSeconds: number;
  hasRisen: boolean;
  /** It has been seen to rise and then to reset. */
  isProven: boolean;
}

/** Reads the first source that works. The later ones are not touched until they are needed. */
export function createIdleProbe(sources: readonly IdleSource[]): IdleProbe {
  const tracks = sources.map(newTrack);
  let asked: Track[] = [];
  let inUse: Track | undefined;

  async function read(awakeMs: number): Promise<IdleReading> {
    const tried: Track[] = [];
    let trusted: Track | undefined;
    for (const track of tracks) {
      // Where one source is stuck, another may be wrong in a worse way: it may call a busy user idle.
      const needsProof = tried.some(isStuck);
      tried.push(track);
      await sample(track, awakeMs);
      if (track.seconds === null || isStuck(track)) continue;
      if (track.isProven || !needsProof) trusted = track;
      break;
    }
    for (const track of asked) if (!tried.includes(track)) track.source.release?.();
    asked = tried;
    inUse = trusted;
    return { seconds: trusted?.seconds ?? null, isBlind: !trusted && !tried.some(isHiccup) };
  }

  return {
    read,
    describe: () =>
      tracks.map((track) => ({
        name: track.source.name,
        inUse: track === inUse,
        ...(asked.includes(track) ? healthOf(track) : { health: 'standby', detail: 'Not needed so far.' }),
      })),
    close: () => sources.forEach((source) => source.release?.()),
  };
}

function newTrack(source: IdleSource): Track {
  return {
    source,
    seconds: null,
    problem: null,
    failures: 0,
    hasAnswered: false,
    zerosMs: 0,
    longestSeconds: 0,
    hasRisen: false,
    isProven: false,
  };
}

async function sample(track: Track, awakeMs: number): Promise<void> {
  try {
    const seconds = await track.source.read();
    if (!Number.isFinite(seconds) || seconds < 0) throw new Error('Its answer was not a time.');
    const before = track.seconds;
    if (before !== null && seconds > before && seconds >= 1) track.hasRisen = true;
    if (before !== null && seconds < before && track.hasRisen) track.isProven = true;
    track.zerosMs = seconds < 1 ? track.zerosMs + awakeMs : 0;
    track.longestSeconds = Math.max(track.longestSeconds, seconds);
    track.seconds = seconds;
    track.hasAnswered = true;
    track.problem = null;
    track.failures = 0;
  } catch (error) {
    track.seconds = null;
    track.problem = messageOf(error);
    track.failures += 1;
  }
}

function isStuck(track: Track): boolean {
  return track.zerosMs >= STUCK_AFTER_MS;
}

function isHiccup(track: Track): boolean {
  return track.hasAnswered && track.failures > 0 && track.failures < FAILURES_TO_GIVE_UP;
}

function healthOf(track: Track): Pick<IdleSourceStatus, 'health' | 'detail'> {
  if (track.problem !== null) return { health: 'unavailable', detail: track.problem };
  if (isStuck(track)) return { health: 'stuck', detail: 'It has answered 0 for over an hour.' };
  const figures = `Idle for ${Math.floor(track.seconds ?? 0)} s; the longest seen is ${Math.floor(track.longestSeconds)} s.`;
  return track.isProven
    ? { health: 'working', detail: figures }
    : { health: 'unproven', detail: `${figures} Not yet seen to rise and reset.` };
}
