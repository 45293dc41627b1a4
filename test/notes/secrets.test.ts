import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { applyEdit, revertEdit } from '../../app/notes/edit/apply.ts';
import { parseNote } from '../../app/notes/parse/parse-note.ts';
import { maskSecrets } from '../../app/notes/secrets/mask.ts';
import { commandLine } from '../support/cli.ts';
import { contentsOf, sampleNotes } from '../support/scratch.ts';
import { blank, folderWith, read } from './support.ts';

// Every secret here is made up, and is put together at run time so that no scanner takes it for a leak.
const filler = (length: number) => 'MadeUp0'.repeat(length).slice(0, length);
const PASSWORD = ['Made', 'up', '4tests!'].join('&');
const TOKEN = ['ghp', filler(36)].join('_');
const armour = (edge: string, kind = 'RSA ') => `-----${edge} ${kind}${['PRIVATE', 'KEY'].join(' ')}-----`;

/** `§` marks the place of the secret. */
function expectMasked(template: string, secret: string) {
  expect(maskSecrets(template.split('§').join(secret))).toBe(template.replaceAll('§', '•••'));
}

describe('a key', () => {
  it.each([
    ['GitHub', ['ghp_', filler(36)]],
    ['GitHub, escaped', ['ghp\\_', filler(36)]],
    ['AWS', ['AKIA', filler(16).toUpperCase()]],
    ['Shopify', ['shpat_', filler(32)]],
    ['Linear', ['lin_api_', filler(40)]],
    ['Slack', ['xoxb-', '1234-5678-', filler(24)]],
    ['a Slack webhook', ['https://hooks.slack.com/', 'services/T0000/B0000/', filler(24)]],
    ['OpenAI', ['sk-', 'proj-', filler(48)]],
    ['Stripe', ['sk_', 'live_', filler(24)]],
    ['Google', ['AIza', filler(35)]],
    ['a JSON Web Token', ['eyJ', filler(17), '.eyJ', filler(30), '.', filler(43)]],
  ])('of %s is masked wherever it stands', (_, parts) => {
    for (const place of ['Try § today.', 'Try §.', '`§`', '**§**', '| a | § |', '用§登录', '[[§]]']) {
      expectMasked(place, parts.join(''));
    }
  });

  it('of no known kind is masked by its label, or by standing alone', () => {
    for (const place of [
      'API key: §',
      'export APP_TOKEN="§"',
      'Authorization: Bearer §',
      'The secret is §.',
    ]) {
      expectMasked(place, '0a1b2c3d'.repeat(2));
    }
    expectMasked('Paste § there.', filler(40));
  });

  it.each([
    ['plain', '', '\n'],
    ['quoted', '> ', '\n'],
    ['in bullets', '\t- ', '\n'],
    ['spaced out', '', '\n\n'],
  ])('that is private is masked line by line: %s', (_, indent, lineEnd) => {
    const lines = [armour('BEGIN'), 'Proc-Type: 4,ENCRYPTED', 'madeup'.repeat(10), 'made', armour('END')];
    const laidOut = (each: string[]) => `Old:\n${each.map((line) => indent + line).join(lineEnd)}\nDone.`;
    expect(maskSecrets(laidOut(lines))).toBe(laidOut(lines.map(() => '•••')));
  });

  it('that is private is masked on one line, and with its end cut off', () => {
    const [opening, body] = [armour('BEGIN', ''), 'madeup'.repeat(10)];
    expect(maskSecrets(`"${[opening, body, armour('END', '')].join('\\n')}"`)).not.toMatch(/madeup|KEY/);
    expect(maskSecrets(`${opening}\n${body}\n\nKeep it safe.`)).toBe('•••\n•••\n\nKeep it safe.');
  });

  it.each([
    ['postgres://§@db.example.org/shop', `ann:${PASSWORD}`],
    ['[box](https://§@example.org/)', 'ann:made@up'],
    ['redis://§@localhost:6379', ':madeup'],
    ['curl -u § example.org', 'ann:madeup'],
    ['https://example.org/feed?access_token=§&page=2', filler(12)],
    ['[feed](https://example.org/?user=ann&password=§)', 'madeup'],
  ])('in %s is masked', expectMasked);
});

describe('a password', () => {
  it.each([
    'The wifi password is §.',
    'My password for the old router was §, I think.',
    'I changed the password to § on Monday.',
    'Log in with password § and wait.',
    'Use § as the admin password.',
    'password: § (ask before changing it) #home [[Router]]',
    '- password:: §',
    '[password:: §]',
    '**Password:** §',
    '**Password**: **§**',
    '<b>Password</b>: <code>§</code>',
    'Password - §',
    'Password (guest): `§`',
    'Run `PGPASSWORD=§ psql` there.',
    '{"dbPassword": "§", "port": 1}',
    'DB_PASSWORD_PROD=§',
    'Login: ann / §',
    'pw: §',
    'The admin password, §, is old.',
    'user ann pass §',
    'They say that the password is\n§ since May.',
    '%% password: §%% Seen.',
    '## Password\n\n§\n\nMore.',
    'passwords:\n  - §\n  - bank: §\nid: a1b2c3d4',
    'Password: §\n\nThey refused § twice.',
    '| Site | Password | Since |\n|---|---|---|\n| [[Bank|b]] | § | May2024 |\n| Shop | `§` | |',
    'Site | Password\n--|--\nBank | §',
    '| User | ann |\n|-|-|\n| **Password** | § |',
    'Das Routerpasswort lautet §.',
    'Mot de passe : §',
    'La contraseña es §.',
    'Пароль от почты: §',
    '密码是§，别忘了。',
    'パスワード：§',
  ])('is masked in %j', (template) => expectMasked(template, PASSWORD));

  it.each([
    ['password: §', 'sunshine'],
    ['password: §, user: ann', 'sunshine'],
    ['password: |\n  §\ntitle: Router', 'sunshine'],
    ['Passphrase: § #home', 'purple otter made up'],
    ['The password is §.', 'marmalade'],
    ['The passphrase is §.', 'purple-otter-made-up'],
    ['The password is "§".', 'let me in'],
    ['| Site | Password |\n|-|-|\n| Bank | § |', 'sunshine'],
    ['password: §', 'my_made_up'],
    ['password: §', 'm@de up'],
    ['password: § for the guests', 'mdp1'],
    ['The password to the safe is `§`.', 'marmalade'],
    ['The PIN is §.', '4821'],
    ['password: §', `${PASSWORD}${'x'.repeat(1000)}`],
  ])('of plain words or digits is masked in %j', expectMasked);
});

it.each([
  'The password is stored in the vault, and a good password is long.',
  'Your password is case-sensitive. The password is SHA-256 hashed. The password was compromised.',
  'Passwords: why they fail',
  'Password manager: 1Password',
  'password: the one that you chose at the start',
  'Password: at least 12 characters',
  'Forgot password: click the link',
  'password: required',
  'Try `pwd`, `grep` and the rest.',
  'Add a token to your [server](https://example.org/page1).',
  'Then pass `Limit=0` to it.',
  'password: [[Vault]] and password: #private and password: <yours> and password: ${DB_PASS}',
  'Password:\nlull: false',
  'Das Passwort ist geheim. 密码是很重要的。',
  'The secret is patience. A token is a word or part of one. max_tokens: 4096. Token: ERC-20',
  'key: smith2020learning. The first pass: outline. Monkey: capuchin22',
  '| Password | Strength |\n|-|-|\n| see below | weak |',
  `A key starts with ${armour('BEGIN')} and ends with ${armour('END')}.`,
  `Commit ${'0a1b2c3d'.repeat(5)} and https://example.org/d/${filler(44)}/edit`,
  'AbstractSingletonProxyFactoryBean2Impl and sk-learn-is-a-library-for-2024',
  'ssh://git@example.org:22/a and http://localhost:3000/@ann',
])('%j stays whole', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

describe('a note with secrets', () => {
  const NOTE = [
    '---',
    `title: Deploy ${TOKEN}`,
    `aliases: [Shipping, ${TOKEN}]`,
    `id: ${TOKEN}`,
    `tags: [work, ${TOKEN}]`,
    `description: The password is ${PASSWORD}`,
    '---',
    `# ${TOKEN}`,
    armour('BEGIN'),
    filler(64),
    armour('END'),
    '',
    `See [[${TOKEN}]].`,
    '',
    `Open https://example.org/?token=${TOKEN} from [[b]].`,
  ].join('\r\n');

  it('keeps its lines, links and other names, and puts no secret in the index', async () => {
    const folder = folderWith({ 'a.md': NOTE, ...blank('b.md') });
    const { note, passages, links } = await folder.read();
    expect([note('a.md').names, links]).toEqual([['a', 'Shipping'], ['a.md > b.md']]);
    expect(passages('a.md').at(-1)).toMatchObject({
      text: 'Open https://example.org/?token=••• from b.',
      line: 15,
      references: [{ kind: 'note' }],
    });
    const index = Object.values(contentsOf(folder.indexFolder)).join();
    expect(index).toContain('Shipping');
    expect(index).not.toMatch(/made&?up/i);
  });

  it('has the same bytes after a link is written and undone', async () => {
    const folder = folderWith({ 'a.md': NOTE, ...blank('c.md') });
    const edit = (await folder.read()).draftLink({ from: 'a.md', to: ['c.md'] });
    applyEdit(folder.root, edit);
    expect(readFileSync(folder.at('a.md'), 'utf8')).toBe(NOTE + edit.addition);
    revertEdit(folder.root, edit);
    expect(readFileSync(folder.at('a.md'), 'utf8')).toBe(NOTE);
  });

  it('is still excluded by a tag that looks like a password, also one that is excluded later', async () => {
    const folder = folderWith({ 'a.md': 'New password #private2026' });
    expect((await folder.read()).passages('a.md')[0].text).toBe('New password •••');
    expect((await folder.read({ tags: ['private2026'] })).paths).toEqual([]);
  });

  it('does not quote a link to an excluded note whose name looks like one', async () => {
    const files = { 'password made4up.md': 'lull:: false', 'a.md': 'Hidden: [[password made4up]].\n\nSeen.' };
    expect((await read(files)).passages('a.md').map(({ text }) => text)).toEqual(['Seen.']);
  });

  it.each([
    ['labels', 'password: '.repeat(30_000)],
    ['labels without spaces', 'pw='.repeat(100_000)],
    ['labelled lines', 'password1:\n'.repeat(30_000)],
    ['armour', armour('BEGIN').repeat(10_000)],
    ['prefixes', 'eyJ-sk-'.repeat(50_000)],
    ['addresses', `${'a://b:'.repeat(50_000)}@`],
    ['cells', `${'|pw'.repeat(50_000)}\n|-|-|\n${'|a'.repeat(50_000)}`],
  ])('and a flood of %s is still masked', (_, flood) => {
    const { passages } = parseNote(`${flood}\n\nThen ${TOKEN} again.`, {});
    expect(passages.at(-1)?.text).toBe('Then ••• again.');
  });
});

it('two notes do not become a pair because of a password or its mask', async () => {
  const pairsWith = async (label: string) => {
    const notes = sampleNotes();
    const shared = `${label} is quokka-zorblax77`;
    writeFileSync(
      join(notes, 'Router.md'),
      `The attic aerial hums through wet evenings, and it has done so since we came here. The ${shared} for now.\n\nIts cable runs behind the rafters, past a wasp nest and down the chimney breast to the skirting.`,
    );
    writeFileSync(
      join(notes, 'Mortgage.md'),
      `The payments leave every quarter, whether or not we think of them at all, and the ${shared} there.\n\nOur lender's fixed term lapses in autumn, when a broker will quote interest rates and fees.`,
    );
    const { mornings } = await commandLine().json('rehearse', '--notes', notes);
    return JSON.stringify(mornings);
  };
  expect(await pairsWith('motto')).toContain('quokka');
  expect(await pairsWith('password')).not.toMatch(/quokka|zorblax|•••/);
});
