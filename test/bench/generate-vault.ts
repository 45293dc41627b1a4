import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../app/contract/random.ts';

const NOTES_PER_FOLDER = 500;
const NOTES_PER_TOPIC = 40;
const WORDS_PER_TOPIC = 30;
const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((consonant) =>
  [...'aeiou'].map((vowel) => consonant + vowel),
);

/** A made-up word for each number, longer as it is rarer. */
function word(rank: number): string {
  const rest = Math.floor(rank / SYLLABLES.length);
  return SYLLABLES[rank % SYLLABLES.length] + (rest > 0 ? word(rest) : '');
}

function titleOf(note: number): string {
  const name = `${word(note + 5000)} ${word((note * 7919) % 4000)}`;
  return name[0].toUpperCase() + name.slice(1);
}

/**
 * Writes an Obsidian vault of about 1 kB and four links a note, the same on every run. As in real ones, words
 * and link targets follow Zipf's law, notes cluster in topics, and some links lead to notes not yet written.
 */
export function generateVault(folder: string, noteCount: number): void {
  const random = seededRandom(noteCount);
  const upTo = (limit: number) => Math.floor(random() * limit);
  const zipf = (limit: number) => Math.floor(limit ** random()) - 1;
  const some = (least: number, most: number, make: () => string) =>
    Array.from({ length: least + upTo(most - least + 1) }, make);

  function noteText(note: number): string {
    const topic = Math.floor(note / NOTES_PER_TOPIC);
    const anyWord = () =>
      word(random() < 0.1 ? 200_000 + topic * WORDS_PER_TOPIC + upTo(WORDS_PER_TOPIC) : zipf(50_000));
    const link = () => {
      const kind = random();
      if (kind < 0.5) return `[[${titleOf(topic * NOTES_PER_TOPIC + upTo(NOTES_PER_TOPIC))}]]`;
      if (kind < 0.8) return `[[${titleOf(zipf(noteCount))}|${anyWord()}]]`;
      if (kind < 0.9) return `[[${titleOf(noteCount + zipf(noteCount))}]]`;
      return `[${anyWord()}](https://example.org/${word(zipf(noteCount))})`;
    };
    const sentence = () =>
      `${some(5, 16, anyWord).join(' ')} ${random() < 0.35 ? link() : `**${anyWord()}**`}.`;
    const block = () =>
      random() < 0.6 ? some(1, 3, sentence).join(' ') : some(2, 4, () => `- ${sentence()}`).join('\n');
    const frontmatter = random() < 0.4 ? `---\ntags: [${word(zipf(500))}]\ncreated: 2025-01-01\n---\n` : '';
    return `${frontmatter}# ${titleOf(note)}\n\n${some(1, 9, block).join('\n\n')}\n`;
  }

  mkdirSync(join(folder, '.obsidian'), { recursive: true });
  for (let note = 0; note < noteCount; note++) {
    const subfolder = join(folder, word(Math.floor(note / NOTES_PER_FOLDER) + 100));
    if (note % NOTES_PER_FOLDER === 0) mkdirSync(subfolder, { recursive: true });
    writeFileSync(join(subfolder, `${titleOf(note)}.md`), noteText(note));
  }
}

const MEMORIES_PER_PROJECT = 50;
const LESSONS = 2000;
const TOPICS = 499;

/** Writes Claude Code's folder, with rules and facts. Some lessons recur in other projects, and some are denied. */
export function generateMemories(folder: string, memoryCount: number): void {
  const random = seededRandom(memoryCount);
  const upTo = (limit: number) => Math.floor(random() * limit);
  const words = (count: number) =>
    Array.from({ length: count }, () => word(Math.floor(20_000 ** random()))).join(' ');
  const lessons = Array.from({ length: LESSONS }, () => `use ${words(2)} for ${words(3)}`);

  for (let memory = 0; memory < memoryCount; memory++) {
    const project = join(
      folder,
      `.claude/projects/-work-${word(Math.floor(memory / MEMORIES_PER_PROJECT) + 100)}/memory`,
    );
    const isRule = random() < 0.3;
    const opening = isRule
      ? `${random() < 0.9 ? 'Always' : 'Never'} ${lessons[upTo(LESSONS)]}.`
      : `The ${words(3)} is ${words(5)}.`;
    const topic = () => word(200_000 + (memory % TOPICS) * WORDS_PER_TOPIC + upTo(WORDS_PER_TOPIC / 3));
    const detail = () =>
      `The ${words(4)} ${topic()} ${words(3)} ${topic()}. It has ${upTo(90)} ${words(4)} ${topic()}.`;
    const details = Array.from({ length: 1 + upTo(5) }, detail);
    const [type, name, summary] = [isRule ? 'feedback' : 'project', titleOf(memory), words(6)];
    const file = `${type}_${memory}.md`;
    mkdirSync(project, { recursive: true });
    const frontmatter = `---\nname: ${name}\ndescription: ${summary}\ntype: ${type}\n---`;
    writeFileSync(join(project, file), `${[frontmatter, opening, ...details].join('\n\n')}\n`);
    appendFileSync(join(project, 'MEMORY.md'), `- [${name}](${file}) — ${summary}\n`);
  }
}
