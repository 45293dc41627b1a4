import type { Fragment, Morning } from '../contract/fragment.ts';
import { PASSAGE_GONE, type Quote } from '../contract/resonance.ts';
import { bold, dim, plain } from './terminal.ts';

function markedQuote({ text, marks, gone }: Pick<Quote, 'text' | 'marks' | 'gone'>): string {
  if (gone) return dim(PASSAGE_GONE);
  const pieces = marks.map(
    ([start, end], index) =>
      plain(text.slice(marks[index - 1]?.[1] ?? 0, start)) + bold(text.slice(start, end)),
  );
  return `“${pieces.join('')}${plain(text.slice(marks.at(-1)?.[1] ?? 0))}”`;
}

function stateOf({ verdict, dismissedAs, retired }: Fragment): string {
  if (verdict) return `, ${verdict}${dismissedAs ? ` as ${dismissedAs}` : ''}`;
  return retired ? `, retired: ${retired}` : '';
}

export function headline(fragment: Fragment): string {
  const [title, kind] =
    fragment.kind === 'resonance'
      ? [`${fragment.fromNote.title} ↔ ${fragment.toNote.title}`, fragment.lane]
      : [`A ${fragment.kind}`, 'model-written'];
  return `${dim(`[${fragment.id}]`)} ${bold(title)} ${dim(`(${kind}${stateOf(fragment)})`)}`;
}

function detailsOf(fragment: Fragment): string[] {
  if (fragment.kind !== 'resonance') {
    return [
      plain(fragment.text),
      ...fragment.sources.map(
        ({ note, quote, gone }) => `${dim(note.path)} ${markedQuote({ text: quote, marks: [], gone })}`,
      ),
    ];
  }
  const { receipts, opinion, pathNotes } = fragment;
  return [
    plain(receipts.why),
    `${dim(`${fragment.from}:${receipts.fromQuote.line}`)} ${markedQuote(receipts.fromQuote)}`,
    `${dim(`${fragment.to}:${receipts.toQuote.line}`)} ${markedQuote(receipts.toQuote)}`,
    ...(pathNotes.length > 0 ? [dim(`path: ${pathNotes.map(({ title }) => title).join(' → ')}`)] : []),
    ...(opinion ? [`The model says: ${plain(opinion.sentence)}`] : []),
  ];
}

export function renderCards(fragments: readonly Fragment[]): string {
  return fragments
    .map((fragment) => [headline(fragment), ...detailsOf(fragment)].join('\n    '))
    .join('\n\n');
}

export const QUIET_REASONS: Readonly<Record<NonNullable<Morning['quiet']>, string>> = {
  'no-folder': 'No folder of notes is chosen. Choose one in the app, or run `lull dream --notes DIR`.',
  unavailable: 'The notes cannot be read at the moment. Nothing is lost.',
  'not-dreamt': 'Lull has not dreamt yet. `lull dream` does so now.',
  exhausted: 'No new pair is good enough. Lull stays quiet until the notes give it one.',
  'not-opened': 'No morning was opened on that day.',
};
