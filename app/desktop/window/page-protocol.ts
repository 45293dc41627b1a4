import { readFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { protocol, type Session } from 'electron';
import { packageFile } from '../../home/paths.ts';

const SCHEME = 'lull';
export const PAGE_ORIGIN = `${SCHEME}://app`;

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Must be called before Electron is ready. A scheme of its own keeps the page away from `file:`. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

/** Lets a session load the page's own files, and nothing else. */
export function confineSession(session: Session): void {
  session.protocol.handle(SCHEME, ({ url }) => serve(url));
  session.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !url.startsWith(`${PAGE_ORIGIN}/`) }),
  );
  session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.setPermissionCheckHandler(() => false);
  // The spellchecker would download its dictionaries.
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
}

async function serve(url: string): Promise<Response> {
  // The page's files lie in one folder, so no address can name a file outside it.
  const name = basename(new URL(url).pathname);
  const type = CONTENT_TYPES[extname(name)];
  const body = type && (await readFile(join(packageFile('out/renderer'), name)).catch(() => null));
  if (!type || !body) return new Response(null, { status: 404 });
  return new Response(body, { headers: { 'content-type': type, 'content-security-policy': POLICY } });
}
