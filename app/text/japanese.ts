// The segmenter's dictionary lacks inflected forms and many loan words, and leaves them in pieces: 走|っ|た,
// レイ|テン|シ. This puts them together again.

export const KATAKANA = String.raw`\p{sc=Katakana}ーｰﾞﾟ`;

const SCRIPT_RUN = new RegExp(`(\\p{sc=Katakana}[${KATAKANA}]*)|\\P{sc=Katakana}+`, 'gu');
const HAS_KANJI = /\p{sc=Han}/u;
const NOUN = /^\p{sc=Han}{2,}$/u;
const PARTICLE =
  /^(?:[をがはにのともへでやか]|から|まで|より|など|だけ|しか|ほど|[にでとのへ][はも]|ので|のに|のか|けど|という|として|による|によって|について|こと|もの|ため|とき|よう|です|だ)$/;
/** No word starts so, which shows that what looked like a particle is inside one: 上|が|っ|た. */
const INSIDE_WORD = /^(?:[っんゃゅょー]|[らりるれろ]$)/;
/** The forms of "do" and "be", which follow a noun that is a word without them. */
const AFTER_NOUN = /^[さしすせだでなじ]/;
/** The first half of a compound, such as 振り in 振り返る or 手 in 手伝う. Alone, it is a noun. */
const FIRST_HALF = /^\p{sc=Han}[きぎしちびみりえけげせべめれ]?$/u;
const SECOND_HALF = /^\p{sc=Han}\p{sc=Hiragana}*$/u;
/** A shorter word in hiragana is grammar, or a piece that the dictionary took for a word. */
const MIN_KANA_WORD = 3;

/** Cuts a run of Japanese into whole words. Kana that belong to no word come one at a time. */
export function japaneseWords(run: string, segment: (text: string) => string[]): string[] {
  return Array.from(run.matchAll(SCRIPT_RUN)).flatMap(([text, loanWord]) => loanWord ?? join(segment(text)));
}

function join(pieces: readonly string[]): string[] {
  const isParticle = (at: number): boolean =>
    PARTICLE.test(pieces[at] ?? '') &&
    !INSIDE_WORD.test(pieces[at + 1] ?? '') &&
    !(/^[でだ]/.test(pieces[at] ?? '') && /^[いん]$/.test(pieces[at - 1] ?? ''));
  const isEdge = (at: number): boolean => pieces[at] === undefined || isParticle(at);
  const continues = (word: string, at: number): boolean => {
    const piece = pieces[at] ?? '';
    if (HAS_KANJI.test(piece)) return FIRST_HALF.test(word) && SECOND_HALF.test(piece);
    return !isEdge(at) && !(NOUN.test(word) && AFTER_NOUN.test(piece));
  };

  const words: string[] = [];
  for (let at = 0; at < pieces.length; at++) {
    let word = pieces[at] ?? '';
    if (HAS_KANJI.test(word)) {
      while (continues(word, at + 1)) word += pieces[++at];
      words.push(word);
    } else if (word.length >= MIN_KANA_WORD && !isEdge(at) && isEdge(at - 1) && isEdge(at + 1))
      words.push(word);
    else words.push(...word);
  }
  return words;
}

/**
 * A word without the kana that inflect it. Of most verbs and adjectives that leaves one character, which is too
 * little to go by; a noun made from a verb, such as 香り, keeps its ending.
 */
export function japaneseStem(word: string): string {
  return FIRST_HALF.test(word) ? word : word.replace(/(?<=\p{sc=Han})\p{sc=Hiragana}+$/u, '');
}
