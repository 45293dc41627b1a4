/** Keeps what `work` gave for each note. With a `limit` it starts afresh when that many are kept. */
export function remember<Result>(work: (note: number) => Result, limit = Infinity): (note: number) => Result {
  const results = new Map<number, Result>();
  return (note) => {
    const known = results.get(note);
    if (known !== undefined) return known;
    if (results.size >= limit) results.clear();
    const result = work(note);
    results.set(note, result);
    return result;
  };
}
