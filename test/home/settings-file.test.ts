import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changeSettings, readSettings } from '../../app/home/settings-file.ts';
import { scratchFolder } from '../support/scratch.ts';

const fileWith = (text) => join(scratchFolder({ 'settings.json': text }), 'settings.json');

test('no file gives the defaults', () => {
  expect(readSettings(join(scratchFolder(), 'settings.json'))).toMatchObject({
    notes: [],
    pollSeconds: 60,
    idleSeconds: 900,
    cooldownMinutes: 30,
    dailyCap: 8,
    morningSize: 5,
  });
});

test('a file saved with a byte-order mark and CRLF reads the same', () => {
  expect(readSettings(fileWith('\ufeff{\r\n"dailyCap": 2\r\n}\r\n')).dailyCap).toBe(2);
});

test.each([
  ['{"exclude": ["Private"],}', 'not valid JSON'],
  ['', 'not valid JSON'],
  ['[]', 'one object'],
  ['{"exlude": ["Private"]}', 'exlude'],
  ['{"pollSeconds": 0}', 'pollSeconds'],
  ['{"notes": "/notes"}', 'notes'],
  ['{"notes": ["notes"]}', 'full path'],
  ['{"exclude": ["Work\\taxes"]}', 'exclude: in "Work\\taxes", JSON reads \\t as a tab; write / between'],
  ['{"exclude": ["\\temp"]}', '\\t as a tab'],
  ['{"exclude": ["Work\\b"]}', '\\b as a control character'],
  ['{"excludeTags": ["me\\notes"]}', '\\n as a line break'],
  ['{"notes": ["~\\research"]}', '\\r as a control character'],
  ['{"conversations": ["~/a\\files"]}', '\\f as a control character'],
  ['{"dreamLogFolder": "~/a\\new"}', 'dreamLogFolder: in'],
  ['{"model": {"file": "~/a\\tiny.gguf"}}', 'model: in'],
  ['{"exclude": ["Work\\Private"]}', 'write / between folders'],
])('%j is refused with its cause, and is never overwritten', (text, cause) => {
  const file = fileWith(text);
  expect(() => readSettings(file)).toThrow(cause);
  expect(() => changeSettings(file, { notify: false })).toThrow(cause);
  expect(readFileSync(file, 'utf8')).toBe(text);
});

test.each([
  ['Windows-1252', Buffer.from('{"exclude": ["Privé"]}', 'latin1')],
  ['UTF-16', Buffer.from('\ufeff{"exclude": ["Privé"]}', 'utf16le')],
])('a file in %s is refused, and is never overwritten', (_, bytes) => {
  const file = fileWith(bytes);
  expect(() => readSettings(file)).toThrow('is not UTF-8 (save it as UTF-8)');
  expect(() => changeSettings(file, { notify: false })).toThrow('is not UTF-8');
  expect(readFileSync(file)).toEqual(bytes);
});

test('a doubled backslash is a backslash', () => {
  expect(readSettings(fileWith('{"exclude": ["Work\\\\taxes"]}')).exclude).toEqual(['Work\\taxes']);
});

test('a change keeps the other keys, writes no defaults, and null resets a key', () => {
  const file = fileWith('{"exclude": ["Private"], "dailyCap": 2}');
  changeSettings(file, { morningSize: 3, dailyCap: null });
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ exclude: ['Private'], morningSize: 3 });
});
