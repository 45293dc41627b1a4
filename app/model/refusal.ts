import type { IncomingHttpHeaders } from 'node:http';
import { Busy, QuotaSpent, TurnedAway } from './backend.ts';
import { parseJson, readText, type HttpReply } from './http.ts';

/** Too many requests, unavailable, and Anthropic's "overloaded". */
const BUSY = [429, 503, 529];
/** How servers turn down a field or its value. */
const UNSUPPORTED = [400, 422, 501];
/** Limits that no short wait lifts. The word "quota" says nothing: Gemini also uses it for a limit per minute. */
const SPENT = /insufficient_quota|credit balance|per.?day/i;
/** Gemini answers a wrong key with 400. */
const WRONG_KEY = /api.key/i;
/** Where a server repeats the request or the model's reply, whose words must not pass for its own. */
const ECHOES = ['input', 'failed_generation'];

export interface Refusal {
  /** Says what the status means. The server's own words are left out, since they may repeat a note or the key. */
  readonly error: TurnedAway;
  /** Those words, if the same request in another form may pass. Never to be shown or stored. */
  readonly complaint: string | null;
}

/** Reads a reply whose status is not 200. Each server has its own shape for errors, so the body is searched as text. */
export async function readRefusal(url: URL, reply: HttpReply): Promise<Refusal> {
  const { status, headers } = reply;
  // The status stands, even if its explanation breaks off.
  const body = await readText(reply).catch(() => '');
  const words = JSON.stringify(parseJson(body) ?? body, (key, value: unknown) =>
    ECHOES.includes(key) ? undefined : value,
  );
  const answered = (meaning: string): string =>
    `The model server at ${url.host} answered ${status}: ${meaning}.`;
  if (status === 402 || SPENT.test(words)) {
    return { error: new QuotaSpent(answered('your quota or credit there is used up')), complaint: null };
  }
  if (BUSY.includes(status)) {
    return { error: new Busy(answered(meaningOf(status)), waitAskedMs(headers, words)), complaint: null };
  }
  const meant = status === 400 && WRONG_KEY.test(words) ? 401 : status;
  return {
    error: new TurnedAway(answered(meaningOf(meant))),
    complaint: UNSUPPORTED.includes(meant) ? words : null,
  };
}

function meaningOf(status: number): string {
  if (status >= 300 && status < 400) return 'Lull follows no redirect, so give it the final address';
  if (status === 401 || status === 403) return 'its key is missing or wrong';
  if (status === 404) return 'check the name of the model, and that the address ends in /v1';
  if (status === 429) return 'it is getting too many requests';
  if (BUSY.includes(status)) return 'it is overloaded, or is still loading';
  if (status >= 500) return 'it has a fault of its own';
  return 'it refused the request; its own log will say why';
}

/** 0 if the server does not say. */
function waitAskedMs(headers: IncomingHttpHeaders, words: string): number {
  const after = headers['retry-after'] ?? '';
  const readings = [
    Number(headers['retry-after-ms']),
    Number(after) * 1000,
    // A date is by the server's clock, which this machine's may not agree with.
    Date.parse(after) - (Date.parse(headers.date ?? '') || Date.now()),
    // Gemini says it in the body.
    Number(/"retryDelay":"([\d.]+)s"/.exec(words)?.[1]) * 1000,
  ];
  return readings.find((ms) => ms > 0) ?? 0;
}
