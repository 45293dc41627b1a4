import {
  costBy,
  estimateTokens,
  OverBudget,
  tokensToReserve,
  type Account,
  type Budget,
  type Completion,
  type CompletionRequest,
  type Cost,
  type Model,
} from '../contract/model.ts';
import { TimedOut, TurnedAway, type Backend } from './backend.ts';
import type { Patience } from './patience.ts';

/** Two tokens a second is the slowest that is worth waiting for. */
const SECONDS_PER_TOKEN = 0.5;

interface Limits {
  readonly daily: Cost;
  readonly timeoutSeconds: number;
}

/**
 * Puts a model on a budget: each call is booked at its worst case first, and may not outlast what was booked.
 * Each try is a call of its own, so the waits between them cost nothing.
 */
export function onBudget(
  backend: Omit<Backend, 'close'>,
  day: Account,
  { daily, timeoutSeconds }: Limits,
  patiently: Patience,
): { model: Model; budget: Budget } {
  let spent: Cost = { tokens: 0, seconds: 0 };

  async function charge<Result>(
    accounts: readonly Account[],
    wanted: Cost,
    signal: AbortSignal,
    call: (signal: AbortSignal) => Promise<{ result: Result; tokens: number }>,
  ): Promise<Result> {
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
      if (signal.aborted || !deadline.aborted) throw error;
      if (seconds < wanted.seconds) throw overBudget();
      throw new TimedOut(`The model took more than ${Math.round(seconds)} s over one reply.`);
    } finally {
      const used = { tokens, seconds: Math.min(seconds, (performance.now() - startMs) / 1000) };
      for (const settle of settlements) settle(used);
      spent = costBy((unit) => spent[unit] + used[unit]);
    }
  }

  function complete(
    accounts: readonly Account[],
    request: CompletionRequest,
    signal: AbortSignal,
  ): Promise<Completion> {
    const wanted = {
      tokens: tokensToReserve(request) + (backend.thinkingTokens?.() ?? 0),
      seconds: timeoutSeconds + request.maxTokens * SECONDS_PER_TOKEN,
    };
    return charge(accounts, wanted, signal, async (limited) => {
      const result = await backend.complete(request, limited);
      return { result, tokens: result.tokens };
    });
  }

  async function embed(
    accounts: readonly Account[],
    texts: readonly string[],
    signal: AbortSignal,
  ): ReturnType<Model['embed']> {
    if (texts.length === 0) return [];
    const tokens = estimateTokens(texts.join(' '));
    return charge(accounts, { tokens, seconds: timeoutSeconds + texts.length }, signal, async (limited) => {
      const result = await backend.embed(texts, limited);
      return { result, tokens: result === null ? 0 : tokens };
    });
  }

  const chargedTo = (...accounts: Account[]): Model => ({
    name: backend.name,
    complete: (request, signal) => patiently(() => complete(accounts, request, signal), signal),
    embed: (texts, signal) => patiently(() => embed(accounts, texts, signal), signal),
  });
  return {
    model: chargedTo(day),
    budget: { daily, left: day.left, spent: () => spent, within: (account) => chargedTo(day, account) },
  };
}

function overBudget(): OverBudget {
  return new OverBudget("Today's budget for the model is used up.");
}
