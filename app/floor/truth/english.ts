// What the reading of a statement knows about English, and about the things that agents are told. A statement in
// another language is compared by its words alone.

import { stemmerFor } from '../../text/language.ts';

const stem = stemmerFor('en');
const wordsIn = (list: string): string[] => list.trim().split(/\s+/);

/** Grammar, and the words that only frame a rule. A general stop list would also drop "test", "ask" and "main". */
export const EMPTY_WORDS: ReadonlySet<string> = new Set(
  wordsIn(`
    a about after again all also always am an and any anything are as at be been before being both but by can could
    did do does doing done during e.g each either else explicitly etc ever every first for from get gets give go goes going had
    has have he her here him his how i i.e if in instead into is it its itself just keep keeps kept let like likes
    make makes may me might more most must my need needs now of off on once one only onto or other our out over own
    per please prefer preferred prefers prior put rather really require required requires same shall she should since
    so some such sure take than that the their them then there these they thing things this those through to too
    under unless until up upon us use used user users uses using very via want wants was we were what whatever when
    whenever where whether which while who why will with within without would yet you your project repo repository
    apply important rule note fine ok okay allowed welcome encouraged`),
);

/** Words that an agent's memory uses for one another. The first of each line stands for the rest. */
const SYNONYMS = `
  ask permission approval approve confirm confirmation consent
  short brief concise terse succinct
  reply response respond answer
  summary summarise summarize recap
  delete remove erase wipe
  check verify validate
  database db
  documentation docs doc
  dependency deps package
  production prod
  development dev
  configuration config
  environment env
  directory folder dir
  edit modify
  write written wrote
  run ran execute
  send sent
  build built
  start launch
  secret credential
  error failure
  maximum max
  minimum min
  indent indentation
  finish complete`;

const STANDS_FOR = new Map(
  SYNONYMS.trim()
    .split('\n')
    .map((line) => wordsIn(line).map(stem))
    .flatMap((stems) => stems.map((each) => [each, stems[0] ?? each] as const)),
);

/** The form in which a word in lower case is compared. */
export function termOf(word: string): string {
  const root = stem(word);
  return STANDS_FOR.get(root) ?? root;
}

/** Gives each term the number of its line. */
function families(lines: string): ReadonlyMap<string, number> {
  return new Map(
    lines.split('\n').flatMap((line, family) => wordsIn(line).map((word) => [termOf(word), family] as const)),
  );
}

/** To choose one of a line is to turn down the others. Names that are not here are known by their capitals. */
export const RIVALS = families(`npm pnpm yarn bun
  pip poetry uv conda pipenv
  jest vitest mocha
  pytest unittest
  webpack vite rollup esbuild
  prettier biome
  postgres mysql sqlite mongodb
  tabs spaces
  main master
  rebase squash
  enabled disabled
  true false
  mandatory optional
  uppercase lowercase`);

/** Two statements that differ by words of one line are about two things, and both may hold. */
export const SCOPES = families(`production staging development local ci
  frontend backend
  client server
  windows macos linux
  ios android
  mobile desktop
  unit integration e2e
  minimum maximum
  input output
  old new`);

export const NEGATION =
  /\b(?:not|never|no|none|nothing|cannot|avoids?|dislikes?|hates?|rejects|forbidden|prohibited|banned|deprecated)\b(?!-)|n['’]t\b|^\W*(?:stop|skip|omit)\b|\b(?:leave|keep)s? (?:\S+ ){0,4}out\b|\b(?:turned|switched) off\b/i;

/** What tells the agent how to act, as opposed to what is the case. */
export const DIRECTIVE =
  /\b(?:always|never|must|should|avoid|prefers?|wants|dislikes|hates|forbidden|do not|don['’]t|instead of|rather than)\b|^\W*(?:use|only|keep|run|ask|write|stop|make sure)\b/i;

/** A rule at the head of a memory, and further down mostly a finding. */
export const BARE_BAN = /^\W*no\b/i;

/** What Claude Code writes under a memory's one point. */
export const ELABORATION = /^(?:why|how to apply)\b/i;

/** A story, a guess, a question or a task, none of which claims to hold now. */
export const PASSING =
  /^\W*(?:why|if|was|previously|originally|before:|old|todo|e\.g|example|for example)\b|\?\W*$|\b(?:was|were|had|did|used to|would|will|might|maybe|perhaps|said|tried|today|yesterday|yet)(?:n['’]t)?\b|\b(?:I|we|ever) \w+ed\b|^\W*\w{2,}[^e\W]ed (?:the|an?|\d)/i;

/** A word that points back at another sentence, without which this one cannot be understood. */
export const POINTS_BACK =
  /\b(?:there|them|it|these|those|that|this)\W*$|^\W*(?:it|they|these|those|not|this is|that)\b/i;

/** A number after one of these tells which, and not how many. */
export const NUMBERED =
  /^(?:step|phase|day|week|plan|part|stage|round|session|sprint|issue|pr|item|task|rule|tier|wave|option|chapter|section|line|batch|case|jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|january|february|march|april|june|july|august|september|october|november|december)$/;

/** Seconds in each unit of time, by its term. */
export const SECONDS_IN: ReadonlyMap<string, number> = new Map(
  Object.entries({
    ms: 0.001,
    s: 1,
    second: 1,
    minute: 60,
    h: 3600,
    hour: 3600,
    day: 86_400,
    week: 604_800,
  }).map(([unit, seconds]) => [termOf(unit), seconds]),
);
