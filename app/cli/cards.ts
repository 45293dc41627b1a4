import { questionState } from '../contract/answer-wording.ts';
import { placeOf } from '../contract/folder-names.ts';
import { pathInWords, describeCard } from '../contract/fragment-wording.ts';
import { quotedNotes, type Check, type Fragment, type Morning } from '../contract/fragment.ts';
import { ellipsesOf, PASSAGE_GONE, type Quote } from '../contract/resonance.ts';
import { bold, dim, plain } from './terminal.ts';

export function markedQuote({ text, marks, gone, ...cuts }: Quote): string {
  if (gone) return dim(PASSAGE_GONE);
  const pieces = marks.map(
    ([start, end], index) =>
      plain(text.slice(marks[index - 1]?.[1] ?? 0, start)) + bold(text.slice(start, end)),
  );
  const [before, after] = ellipsesOf(cuts);
  return `“${before}${pieces.join('')}${plain(text.slice(marks.at(-1)?.[1] ?? 0))}${after}”`;
}

function stateOf({ verdict, dismissedAs, retired }: Fragment): string {
  if (verdict) return `, ${verdict}${dismissedAs ? ` as ${dismissedAs}` : ''}`;
  return retired ? `, retired: ${retired}` : '';
}

export function checkLines({ program, verdict, sources }: Check): string[] {
  return [
    dim(`Unverified. ${program} says:`),
    ...verdict.split('\n').filter(Boolean).map(plain),
    ...sources.map((source) => dim(`source: ${source}`)),
  ];
}

function renderCard(fragment: Fragment): string {
  const { title, tag, lead, opinion } = describeCard(fragment);
  const path = pathInWords(fragment);
  return [
    `${dim(`[${fragment.id}]`)} ${bold(title)} ${dim(`(${tag}${stateOf(fragment)})`)}`,
    plain(lead),
    ...quotedNotes(fragment).map(
      (note) => `${dim(`${placeOf(note)}:${note.quote.line}`)} ${markedQuote(note.quote)}`,
    ),
    ...(fragment.kind === 'question' && fragment.queued
      ? [
          dim(
            `${questionState(fragment.queued)} See \`lull sleep-on --keep ${fragment.queued.id}\` and \`--remove\`.`,
          ),
        ]
      : []),
    ...(path ? [dim(`path: ${path}`)] : []),
    ...(opinion ? [`The model says: ${plain(opinion.sentence)}`] : []),
    ...(fragment.check ? checkLines(fragment.check) : []),
  ].join('\n    ');
}

export function renderCards(fragments: readonly Fragment[]): string {
  return fragments.map(renderCard).join('\n\n');
}

export const QUIET_REASONS: Readonly<Record<NonNullable<Morning['quiet']>, string>> = {
  'no-folder': 'No folder of notes is chosen. Choose one in the app, or run `lull dream --notes DIR`.',
  unavailable: 'The notes cannot be read at the moment. Nothing is lost.',
  'not-dreamt': 'Lull has not dreamt yet. `lull dream` does so now.',
  exhausted: 'No new pair is good enough. Lull stays quiet until the notes give it one.',
  'not-opened': 'No morning was opened on that day.',
};
