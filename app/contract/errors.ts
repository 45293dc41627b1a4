/** A failure whose message is written for the user: one line that names the cause and, if it can, the cure. */
export class LullError extends Error {
  override readonly name: string = 'LullError';
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\s*\n\s*/g, ' ');
}

/** The `code` of a system or SQLite error, such as `ENOENT` or `SQLITE_FULL`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** The innermost reason, for errors such as those of `fetch`, which by themselves say only "fetch failed". */
export function causeOf(error: unknown): string {
  if (error instanceof Error && error.cause instanceof Error) return causeOf(error.cause);
  return messageOf(error) || (codeOf(error) ?? 'no reason given');
}
