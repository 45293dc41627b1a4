import {
  costBy,
  estimateTokens,
  OverBudget,
  tokensToReserve,
  type Account,
  type Budget,
  type Cost,
  type Model,
} from '../contract/model.ts';
import { TimedOut, TurnedAway } from './backend.ts';

/** Two tokens a second is the slowest that is worth waiting for. */
const SECONDS_PER_TOKEN = 0.5;

interface Limits {
  readonly daily: Cost;
  readonly timeoutSeconds: number;
}

/** Puts a model on a budget: each call is booked at its worst case first, and may not outlast what was booked. */
export function onBudget(
  backend: Model,
  day: Account,
  { daily, timeoutSeconds }: Limits,
): { model: Model; budget: Budget } {
  let spent: Cost = { tokens: 0, seconds: 0 };
  let timedOut: TimedOut | undefined;

  async function charge<Result>(
    accounts: readonly Account[],
    wanted: Cost,
    signal: AbortSignal,
    call: (signal: AbortSignal) => Promise<{ result: Result; tokens: number }>,
  ): Promise<Result> {
    signal.throwIfAborted();
    if (timedOut) throw timedOut;
    const balances = accounts.map((account) => account.left());
    const available = costBy((unit) => Math.min(...balances.map((left) => left[unit])));
    if (wanted.tokens > available.tokens || available.seconds === 0 || day.left().seconds < 1)
      throw overBudget();
    const seconds = Math.min(wanted.seconds, available.seconds);
    const settlements = accounts.map((account) => account.reserve({ tokens: wanted.tokens, seconds }));
    const deadline = AbortSignal.timeout(Math.ceil(seconds * 1000));
    const startMs = performance.now();
    // A call that is stopped or breaks off keeps its worst case, since nobody counted its tokens.
    let { tokens } = wanted;
    try {
      const outcome = await call(AbortSignal.any([signal, deadline]));
      ({ tokens } = outcome);
      return outcome.result;
    } catch (error) {
      if (error instanceof TurnedAway) tokens = 0;
      if (error instanceof TimedOut) timedOut = error;
      if (signal.aborted || !deadline.aborted) throw error;
      if (seconds < wanted.seconds) throw overBudget();
      timedOut = new TimedOut(`The model took more than ${Math.round(seconds)} s over one reply.`);
      throw timedOut;
    } finally {
      const used = { tokens, seconds: Math.min(seconds, (performance.now() - startMs) / 1000) };
      for (const settle of settlements) settle(used);
      spent = costBy((unit) => spent[unit] + used[unit]);
    }
  }

  const chargedTo = (...accounts: Account[]): Model => ({
    name: backend.name,
    complete(request, signal) {
      const wanted = {
        tokens: tokensToReserve(request),
        seconds: timeoutSeconds + request.maxTokens * SECONDS_PER_TOKEN,
      };
      return charge(accounts, wanted, signal, async (limited) => {
        const result = await backend.complete(request, limited);
        return { result, tokens: result.tokens };
      });
    },
    async embed(texts, signal) {
      if (texts.length === 0) return [];
      const tokens = estimateTokens(texts.join(' '));
      return charge(accounts, { tokens, seconds: timeoutSeconds + texts.length }, signal, async (limited) => {
        const result = await backend.embed(texts, limited);
        return { result, tokens: result === null ? 0 : tokens };
      });
    },
  });
  return {
    model: chargedTo(day),
    budget: { daily, left: day.left, spent: () => spent, within: (account) => chargedTo(day, account) },
  };
}

function overBudget(): OverBudget {
  return new OverBudget("Today's budget for the model is used up.");
}
