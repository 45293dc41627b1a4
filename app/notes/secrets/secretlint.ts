import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import type { Range } from './values.ts';

/** These need a whole file or several words. keys.ts finds private keys and the credentials in addresses. */
const UNUSED_RULE = /-(?:gcp|privatekey|basicauth|database-connection-string)$/;

let found: Range[] = [];

// secretlint's own runner is asynchronous, and parsing is not. Its rules for text report before they return.
const context: SecretLintRuleContext = {
  sharedOptions: {},
  createTranslator: () => (id) => ({ message: '', messageId: String(id), data: undefined }),
  report: ({ range }) => void found.push(range),
  ignore: () => undefined,
};
const scanners = rules
  .filter(({ meta }) => meta.type === 'scanner' && !UNUSED_RULE.test(meta.id))
  .map((rule) => rule.create(context, { enableIDScanRule: true }));

/** Where secretlint's recommended rules find a service's key or token. */
export function secretlintFindings(content: string): Range[] {
  // All of a source that these rules look at.
  const source = { content, filePath: 'note.md', ext: '.md' } as SecretLintSourceCode;
  found = [];
  for (const scanner of scanners) void scanner.file?.(source);
  return found;
}
