import { LullError } from '../../contract/errors.ts';
import { describeCard, listInWords } from '../../contract/fragment-wording.ts';
import {
  endsOf,
  isAcrossPair,
  joinedNotes,
  quotedNotes,
  type CardNote,
  type Fragment,
} from '../../contract/fragment.ts';
import type { NoteEdit, Plan, Way } from '../../contract/note-edit.ts';
import { areLinked } from '../read/links.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { planCopy } from './copy-lesson.ts';

/** What a card is drafted with. `folderAt` gives any folder that one of its notes is in. */
export interface Drafting {
  readonly folderAt: (root: string) => OpenFolder;
  readonly nowMs: number;
  /** For a new note. */
  readonly title?: string;
}

export interface Draft {
  /** The note that it would add to, if the user may choose by that. */
  readonly into?: string;
  /** Throws if that file cannot take the change. */
  readonly plan: () => Plan;
}

/** What Lull can write for a card in one way, to choose from. */
export function draftsFor(fragment: Fragment, way: Way, drafting: Drafting): Draft[] {
  switch (way) {
    case 'end':
    case 'beside':
      return linkDrafts(fragment, way, drafting);
    case 'note':
      return [{ plan: () => planIn(fragment.folder, noteEdit(fragment, drafting)) }];
    case 'daily':
      return [{ plan: () => planIn(fragment.folder, dailyEdit(fragment, drafting)) }];
    case 'copy':
      return copyDrafts(fragment, drafting);
  }
}

/** A rule that the user gave is the likelier lesson, so its copy is offered first. */
function copyDrafts(fragment: Fragment, { folderAt }: Drafting): Draft[] {
  if (fragment.kind !== 'resonance' || !isAcrossPair(fragment))
    throw new LullError('Only a pair with a note in each of two folders can be copied.');
  const [from, to] = endsOf(fragment);
  const drafts = [
    { plan: () => planCopy(from, folderAt(from.folder), folderAt(to.folder)) },
    { plan: () => planCopy(to, folderAt(to.folder), folderAt(from.folder)) },
  ];
  return /^feedback/.test(to.path) && !/^feedback/.test(from.path) ? drafts.toReversed() : drafts;
}

function planIn(folder: string, edit: NoteEdit): Plan {
  return { changes: [{ ...edit, folder }] };
}

/** The card's other notes that a link in `note` could name: none of another folder. */
function partnersOf(fragment: Fragment, note: CardNote): CardNote[] {
  return joinedNotes(fragment).filter(({ id, folder }) => id !== note.id && folder === note.folder);
}

/** Undefined for a folder that could not be read, where nothing is known to be linked. */
type FolderAt = (root: string) => OpenFolder | undefined;

export function unlinkedPartners(fragment: Fragment, note: CardNote, folderAt: FolderAt): string[] {
  const graph = folderAt(note.folder)?.corpus.graph;
  return partnersOf(fragment, note)
    .map(({ path }) => path)
    .filter((path) => !graph || !areLinked(graph, note.path, path));
}

/** Whether links already join all of a card's notes. */
export function isLinked(fragment: Fragment, folderAt: FolderAt): boolean {
  const notes = joinedNotes(fragment).filter((note) => partnersOf(fragment, note).length > 0);
  return notes.length > 0 && notes.every((note) => unlinkedPartners(fragment, note, folderAt).length === 0);
}

/** A line in any one of its notes, which links to the others. */
function linkDrafts(fragment: Fragment, way: 'end' | 'beside', { folderAt }: Drafting): Draft[] {
  const notes = joinedNotes(fragment);
  const missing = notes.find(({ folder, path }) => folderAt(folder).reading.titleOf(path) === undefined);
  if (missing) throw new LullError(`${missing.path} is no longer there.`);
  if (isLinked(fragment, folderAt)) throw new LullError('These notes are linked already.');

  const drafts = notes.flatMap((note): Draft[] => {
    const { folder, path, quote } = note;
    const to = unlinkedPartners(fragment, note, folderAt);
    const request = { from: path, to, remark: fragment.remark, beside: way === 'beside' ? quote : undefined };
    const plan = (): Plan => planIn(folder, folderAt(folder).reading.draftLink(request));
    return to.length === 0 ? [] : [{ into: path, plan }];
  });
  if (drafts.length === 0)
    throw new LullError('No link can lead from one folder to another. Copy the lesson instead.');
  return drafts;
}

/** The path by which a note in the card's own folder can link to `note`, if it can. */
function linkablePath(fragment: Fragment, { folder, path }: CardNote, { folderAt }: Drafting): string | null {
  return folder === fragment.folder && folderAt(folder).reading.titleOf(path) !== undefined ? path : null;
}

/** The card's own sentence, if a model wrote that. */
function modelTextOf(fragment: Fragment): string | null {
  const { author, lead } = describeCard(fragment);
  return author === null ? null : lead;
}

/** All that the user has said on a card. */
function ownWordsOf(fragment: Fragment): string | null {
  if (fragment.kind !== 'question') return fragment.remark;
  return `${fragment.text}\n${fragment.remark ?? ''}`;
}

function noteEdit(fragment: Fragment, drafting: Drafting): NoteEdit {
  const title = drafting.title?.trim() || suggestedTitle(fragment);
  const isTitleQuestion = fragment.kind === 'question' && fragment.text === title;
  return drafting.folderAt(fragment.folder).reading.draftNote({
    title,
    remark: isTitleQuestion ? fragment.remark : ownWordsOf(fragment),
    modelText: modelTextOf(fragment),
    sources: joinedNotes(fragment).map((note) => ({
      path: linkablePath(fragment, note, drafting),
      title: note.title,
      quotes: quotedNotes(fragment).flatMap(({ id, quote }) => (id === note.id && !quote.gone ? quote : [])),
    })),
  });
}

function dailyEdit(fragment: Fragment, drafting: Drafting): NoteEdit {
  return drafting.folderAt(fragment.folder).reading.draftDailyEntry({
    nowMs: drafting.nowMs,
    remark: ownWordsOf(fragment),
    modelText: modelTextOf(fragment),
    to: joinedNotes(fragment).flatMap((note) => linkablePath(fragment, note, drafting) ?? []),
  });
}

const TITLE_LETTERS = 60;

/** A model's words name only a note that Lull will not read. Dates and long titles make a poor name. */
function suggestedTitle(fragment: Fragment): string {
  const titles = listInWords(joinedNotes(fragment).map(({ title }) => title));
  const isGood = fragment.kind === 'resonance' && titles.length <= TITLE_LETTERS && !/\d{4}/.test(titles);
  if (isGood) return titles;
  const words = ownWordsOf(fragment)?.replace(/\[\[(?:[^[\]|]*\|)?|\]\]|(?<!\S)#\S+/g, '');
  return openingOf(words ?? modelTextOf(fragment) ?? '') || openingOf(titles);
}

/** The first sentence, cut at a word. A script without spaces is cut at the limit. */
function openingOf(text: string): string {
  const letters = [...(text.trim().split(/\n|(?<=[.!?])\s|[。！？]/)[0] ?? '')];
  const opening = letters.slice(0, TITLE_LETTERS).join('');
  const whole = letters.length > TITLE_LETTERS ? opening.replace(/\s+\S*$/, '') : opening;
  return whole.replace(/(?:(?!\?)[\p{P}\s])+$/u, '');
}
