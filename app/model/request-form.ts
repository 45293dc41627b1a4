import type { CompletionRequest } from '../contract/model.ts';

interface Field {
  /** How a server's complaint names it. */
  readonly named: RegExp;
  /** The ways to send it, best first. */
  readonly ways: (request: CompletionRequest) => readonly object[];
}

const LEFT_OUT = {};

const FIELDS = {
  // Never left out, since the budget rests on it. Some local servers ignore the newer name.
  cap: {
    named: /max_?tokens/i,
    ways: ({ maxTokens }) => [{ max_tokens: maxTokens }, { max_completion_tokens: maxTokens }],
  },
  temperature: {
    named: /\btemperature/i,
    ways: ({ temperature }) => [{ temperature }, { temperature: Math.min(1, temperature) }, LEFT_OUT],
  },
  schema: {
    named: /response.?(format|schema)|json_schema/i,
    ways: ({ jsonSchema: schema }) => [
      {
        response_format: schema && {
          type: 'json_schema',
          json_schema: { name: 'reply', strict: true, schema },
        },
      },
      { response_format: schema && { type: 'json_object' } },
      LEFT_OUT,
    ],
  },
  seed: { named: /\bseed\b/i, ways: ({ seed }) => [{ seed }, LEFT_OUT] },
  minP: { named: /\bmin_?p\b/i, ways: ({ minP }) => [{ min_p: minP }, LEFT_OUT] },
  // Streaming lets a server notice at once that Lull has hung up.
  stream: {
    named: /\bstream/i,
    ways: () => [{ stream: true, stream_options: { include_usage: true } }, { stream: true }, LEFT_OUT],
  },
  // A model that must think is asked to think little. After a dash, the word is part of a model's name.
  thinking: {
    named: /(?<!-)\b(reasoning|think)/i,
    ways: () => [...['none', 'minimal', 'low'].map((effort) => ({ reasoning_effort: effort })), LEFT_OUT],
  },
} satisfies Record<string, Field>;

type FieldName = keyof typeof FIELDS;
const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];

/** What is left out when a complaint names nothing: first what a reply can do without, and then the rest. */
const FALLBACKS: readonly (readonly FieldName[])[] = [
  ['stream', 'thinking', 'minP', 'seed'],
  ['temperature', 'schema'],
];

/** Which way each field is sent to one server, as a place in its list. One that is missing is sent the first way. */
export type Form = Readonly<Partial<Record<FieldName, number>>>;

export function bodyOf(request: CompletionRequest, form: Form): object {
  const messages = [
    { role: 'system', content: request.system },
    { role: 'user', content: request.user },
  ];
  const fields = FIELD_NAMES.map((name) => FIELDS[name].ways(request)[form[name] ?? 0]);
  return fields.reduce<object>((body, field) => ({ ...body, ...field }), { messages });
}

/** The form to try after a complaint, or null if there is none left. */
export function nextForm(request: CompletionRequest, form: Form, complaint: string): Form | null {
  /** Moves each field to the first or last of its later ways that would change this request. */
  function change(names: readonly FieldName[], pick: 'findIndex' | 'findLastIndex'): Form | null {
    const moves = names.flatMap((name) => {
      const ways = FIELDS[name].ways(request).map((way) => JSON.stringify(way));
      const now = form[name] ?? 0;
      const next = ways[pick]((way, place) => place > now && way !== ways[now]);
      return next === -1 ? [] : [[name, next] as const];
    });
    return moves.length === 0 ? null : { ...form, ...Object.fromEntries(moves) };
  }
  const named = FIELD_NAMES.filter((name) => FIELDS[name].named.test(complaint));
  return FALLBACKS.reduce(
    (found, names) => found ?? change(names, 'findLastIndex'),
    change(named, 'findIndex'),
  );
}
