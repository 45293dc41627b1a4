import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { LULL } from '../support/cli.ts';
import { lacks } from '../support/needs.ts';
import { sampleNotes, scratchFolder } from '../support/scratch.ts';

/** Runs a script with a small disk of its own at $DISK, and gives the lines that it prints. */
function onSmallDisk(script: string) {
  const setUp = `
    mount -t tmpfs -o size=8m disk "$DISK"
    lull() { "$NODE" "$LULL" "$@" 2>&1; echo "exit $?"; }
    fill() { cat /dev/zero > "$DISK/filler" 2>/dev/null; }`;
  const env = {
    ...process.env,
    NODE: process.execPath,
    LULL,
    DISK: scratchFolder(),
    NOTES: sampleNotes(),
    SPARE: scratchFolder(),
  };
  return execFileSync('unshare', ['-rm', 'bash', '-c', `${setUp}\n${script}`], { env, encoding: 'utf8' })
    .trim()
    .split('\n');
}

const DREAM_AND_PROMOTE = `
  lull dream --notes "$NOTES" --seed 1 >/dev/null
  lull promote 1 >/dev/null`;

describe.skipIf(lacks('mounts'))('a disk in trouble', () => {
  test.each([
    { fault: 'full', start: 'fill', end: 'rm "$DISK/filler"', message: /^lull: .*is full/ },
    {
      fault: 'read-only',
      start: 'mount -o remount,ro "$DISK"',
      end: 'mount -o remount,rw "$DISK"',
      message: /^lull: .*cannot write/,
    },
  ])(
    'a $fault data folder is named, is not taken for damage, and loses nothing',
    ({ start, end, message }) => {
      const lines = onSmallDisk(`
      export LULL_HOME="$DISK/home"
      ${DREAM_AND_PROMOTE}
      ${start}
      lull dream --notes "$NOTES"
      lull dismiss 2
      ${end}
      ls "$LULL_HOME" | grep -c damaged
      lull log --all --json`);
      const refusal = [expect.stringMatching(message), 'exit 1'];
      expect(lines.slice(0, 5)).toEqual([...refusal, ...refusal, '0']);
      expect(JSON.parse(lines[5]).fragments.map(({ verdict }) => verdict)).toEqual(['promoted', null, null]);
    },
  );

  test('a link written to a full disk leaves the notes as they were', () => {
    const lines = onSmallDisk(`
      export LULL_HOME="$SPARE"
      # Each note ends just short of a block, so that the disk has room for part of the line.
      find "$NOTES" -name '*.md' | while read -r note; do
        yes '' | head -c $((4093 - $(wc -c < "$note"))) >> "$note"
      done
      cp -r "$NOTES" "$DISK/notes"; ORIGINAL=$NOTES; NOTES=$DISK/notes
      ${DREAM_AND_PROMOTE}
      fill
      lull link 1 --yes
      diff -r "$ORIGINAL" "$NOTES" && echo unchanged
      rm "$DISK/filler"
      lull link 1 --yes | tail -1`);
    expect(lines).toEqual([expect.stringMatching(/^lull: .*full/), 'exit 1', 'unchanged', 'exit 0']);
  });
});
