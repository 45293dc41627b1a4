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
  readonly text: string;
  /** The reply ran into `maxTokens`. */
  readonly cutOff: boolean;
  /** Prompt and reply together. */
  readonly tokens: number;
  readonly seconds: number;
}

/** A language model. It has no tools: text goes in and text comes out. */
export interface Model {
  readonly name: string;
  readonly complete: (request: CompletionRequest, signal: AbortSignal) => Promise<Completion>;
  readonly embed: (texts: readonly string[], signal: AbortSignal) => Promise<readonly (readonly number[])[]>;
}
