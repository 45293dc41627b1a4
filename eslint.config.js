import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const electron = { regex: '^electron(/|$)', message: 'Only app/desktop imports Electron.' };
const impure = {
  regex: '^(node:|better-sqlite3)|/(home|notes|journal|model|actions|night)/',
  message: 'This folder is pure: pass in the clock, randomness, notes and model.',
};
const beyondContract = {
  regex: '^node:|/app/(?!contract/)|/native-probes/',
  message: 'The window imports only app/contract.',
};
const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

/** The folders of `app`, lowest first. A folder imports only from the rows before its own. */
const layers = [
  ['contract'],
  ['text'],
  ['home'],
  ['floor', 'schedule', 'notes', 'model'],
  ['journal'],
  ['actions'],
  ['sleep'],
  ['runtime'],
  ['desktop', 'cli'],
];
const upward = layers.flatMap((row, height) =>
  row.map((folder) => ({
    target: `app/${folder}`,
    from: layers
      .slice(height)
      .flat()
      .filter((other) => other !== folder)
      .map((other) => `app/${other}`),
    message: 'A layer imports only the layers below it.',
  })),
);
const intoOnset = {
  target: ['app/!(sleep)/**', 'app/sleep/*.ts', 'app/sleep/!(onset)/!(run-phase.ts)'],
  from: 'app/sleep/onset',
  message: 'Only cycle/run-phase.ts knows of onset, so that it can be lifted out.',
};

export default defineConfig(
  { ignores: ['out', 'dist'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['{app,renderer,native-probes,build}/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver()],
    },
    rules: {
      ...forbid(electron),
      'import-x/no-restricted-paths': ['error', { zones: [...upward, intoOnset] }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ['app/desktop/**'], rules: { 'no-restricted-imports': 'off' } },
  {
    files: ['app/{contract,text,floor,schedule,sleep}/**'],
    ignores: ['app/sleep/night/**'],
    rules: {
      ...forbid(electron, impure),
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: 'Pass in the clock.' },
        { object: 'Math', property: 'random', message: 'Pass in the random source.' },
      ],
    },
  },
  {
    files: ['renderer/**'],
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      ...forbid(electron, beyondContract),
      'no-restricted-syntax': [
        'error',
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: 'Note text stays text.' },
      ],
    },
  },
);
