import {
  type Budget,
  type Cost,
  estimateTokens,
  type Model,
  OverBudget,
  tokensToReserve,
} from '../contract/model.ts';
import { TimedOut, TurnedAway } from './backend.ts';

/** Two tokens a second is the slowest that is worth waiting for. */
const SECONDS_PER_TOKEN = 0.5;

/** Today's spending, kept where it survives a restart. */
export interface Ledger {
  readonly spentToday: () => Cost;
  /** Books a cost, and gives a function that later corrects it, on the same date, to what was really used. */
  readonly reserve: (cost: Cost) => (used: Cost) => void;
}

export interface Limits {
  readonly daily: Cost;
  readonly timeoutSeconds: number;
}

/** Puts a model on a budget: each call is booked at its worst case first, and may not outlast what was booked. */
export function onBudget(backend: Model, ledger: Ledger, limits: Limits): { model: Model; budget: Budget } {
  const { daily, timeoutSeconds } = limits;
  let spent: Cost = { tokens: 0, seconds: 0 };
  let timedOut: TimedOut | undefined;

  function left(): Cost {
    const { tokens, seconds } = ledger.spentToday();
    return { tokens: Math.max(0, daily.tokens - tokens), seconds: Math.max(0, daily.seconds - seconds) };
  }

  async function charge<Result>(
    wanted: Cost,
    signal: AbortSignal,
    call: (signal: AbortSignal) => Promise<Result>,
    tokensOf: (result: Result) => number,
  ): Promise<Result> {
    signal.throwIfAborted();
    if (timedOut) throw timedOut;
    const available = left();
    if (wanted.tokens > available.tokens || available.seconds < 1) throw overBudget();
    const seconds = Math.min(wanted.seconds, available.seconds);
    const settle = ledger.reserve({ tokens: wanted.tokens, seconds });
    const deadline = AbortSignal.timeout(Math.ceil(seconds * 1000));
    const startMs = performance.now();
    // A call that is stopped or breaks off keeps its worst case, since nobody counted its tokens.
    let { tokens } = wanted;
    try {
      const result = await call(AbortSignal.any([signal, deadline]));
      tokens = tokensOf(result);
      return result;
    } catch (error) {
      if (error instanceof TurnedAway) tokens = 0;
      if (error instanceof TimedOut) timedOut = error;
      if (signal.aborted || !deadline.aborted) throw error;
      if (seconds < wanted.seconds) throw overBudget();
      timedOut = new TimedOut(`The model took more than ${Math.round(seconds)} s over one reply.`);
      throw timedOut;
    } finally {
      const used = { tokens, seconds: Math.min(seconds, (performance.now() - startMs) / 1000) };
      settle(used);
      spent = { tokens: spent.tokens + used.tokens, seconds: spent.seconds + used.seconds };
    }
  }

  const model: Model = {
    name: backend.name,
    complete: (request, signal) =>
      charge(
        { tokens: tokensToReserve(request), seconds: timeoutSeconds + request.maxTokens * SECONDS_PER_TOKEN },
        signal,
        (limited) => backend.complete(request, limited),
        (completion) => completion.tokens,
      ),
    embed(texts, signal) {
      if (texts.length === 0) return Promise.resolve([]);
      const tokens = estimateTokens(texts.join(' '));
      return charge(
        { tokens, seconds: timeoutSeconds + texts.length },
        signal,
        (limited) => backend.embed(texts, limited),
        (vectors) => (vectors === null ? 0 : tokens),
      );
    },
  };
  return { model, budget: { daily, left, spent: () => spent } };
}

function overBudget(): OverBudget {
  return new OverBudget("Today's budget for the model is used up.");
}
