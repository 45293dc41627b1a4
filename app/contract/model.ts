import { z } from 'zod';
import { LullError } from './errors.ts';

export interface CompletionRequest {
  readonly system: string;
  readonly user: string;
  readonly maxTokens: number;
  readonly temperature: number;
  readonly minP?: number;
  readonly seed?: number;
  /** A flat JSON Schema that constrains the reply. */
  readonly jsonSchema?: Readonly<Record<string, unknown>>;
}

export interface Completion {
  /** Without any thinking aloud. */
  readonly text: string;
  /** The reply ran into `maxTokens`. */
  readonly cutOff: boolean;
  /** Prompt and reply together. */
  readonly tokens: number;
  readonly seconds: number;
}

export type Vector = readonly number[];

/** A language model. It has no tools: text goes in and text comes out. */
export interface Model {
  readonly name: string;
  readonly complete: (request: CompletionRequest, signal: AbortSignal) => Promise<Completion>;
  /** A vector for each text, or null where there is no embedding model. */
  readonly embed: (texts: readonly string[], signal: AbortSignal) => Promise<readonly Vector[] | null>;
}

/** The model cannot be used at all: it is down, hangs, refuses, or may not be sent notes. */
export class ModelError extends LullError {
  override readonly name = 'ModelError';
}

/** A call was not made, or was broken off, because a budget could not cover it. */
export class OverBudget extends LullError {
  override readonly name = 'OverBudget';
}

export const costSchema = z.object({ tokens: z.number(), seconds: z.number() });
export type Cost = z.infer<typeof costSchema>;

/** Something that calls of the model are charged to, and that survives a restart: a day, or a phase of a cycle. */
export interface Account {
  readonly left: () => Cost;
  /** Books a call's worst case, and gives a function that corrects it to what was really used. */
  readonly reserve: (cost: Cost) => (used: Cost) => void;
}

/** The day's allowance. The model that a step is given charges it by itself. */
export interface Budget {
  readonly daily: Cost;
  readonly left: () => Cost;
  /** What this run has been charged so far. */
  readonly spent: () => Cost;
  /** The model, held to a second account as well. */
  readonly within: (account: Account) => Model;
}

export function costBy(amount: (unit: keyof Cost) => number): Cost {
  return { tokens: amount('tokens'), seconds: amount('seconds') };
}

/** Three bytes to a token is generous for English, and about right for Chinese. */
const BYTES_PER_TOKEN = 3;
/** What a chat template adds round the two messages. */
const TEMPLATE_TOKENS = 24;

export function estimateTokens(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / BYTES_PER_TOKEN);
}

/** What is reserved for a request before it is made. */
export function tokensToReserve({ system, user, maxTokens }: CompletionRequest): number {
  return estimateTokens(system + user) + TEMPLATE_TOKENS + maxTokens;
}
