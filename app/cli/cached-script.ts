// Node's own compile cache holds only the top level of each file, and leaves every function to be compiled on each
// run. V8's code cache, when it is made after a run, holds all that the run used. That saves a command about 0.1 s.

interface CachedScript {
  /** What the script evaluates to. */
  readonly value: unknown;
  /** To be called once the script has done its work. */
  readonly saveCache: () => void;
}

const CHECKSUM_BYTES = 4;

/** Runs a script with the code that was compiled in an earlier run for the same `purpose`. */
export function runCachedScript(url: URL, purpose: string): CachedScript {
  // An `import` would also load every part that these modules leave until it is asked for.
  const fs = process.getBuiltinModule('node:fs');
  const { crc32 } = process.getBuiltinModule('node:zlib');
  const { Script } = process.getBuiltinModule('node:vm');
  const { enableCompileCache, getCompileCacheDir } = process.getBuiltinModule('node:module');

  enableCompileCache();
  const folder = getCompileCacheDir();
  const file = folder && `${folder}/lull-${crc32(`${url.href} ${purpose}`).toString(16)}`;
  const source = fs.readFileSync(url);
  // V8 would run a cache that is damaged, or that was made for another script of the same length.
  const sourceChecksum = crc32(source);
  const checksumOf = (code: Buffer): number => crc32(code, sourceChecksum);

  function readCache(from: string): Buffer | undefined {
    try {
      const kept = fs.readFileSync(from);
      const code = kept.subarray(CHECKSUM_BYTES);
      return kept.readUInt32LE() === checksumOf(code) ? code : undefined;
    } catch {
      return undefined;
    }
  }

  function writeCache(to: string): void {
    const code = script.createCachedData();
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(checksumOf(code));
    try {
      fs.writeFileSync(to, Buffer.concat([checksum, code]), { mode: 0o600 });
    } catch {
      // The next run is only slower.
    }
  }

  const script = new Script(source.toString(), {
    filename: url.href,
    cachedData: file ? readCache(file) : undefined,
  });
  let isCached = script.cachedDataRejected === false;
  return {
    value: script.runInThisContext(),
    saveCache() {
      if (file && !isCached) writeCache(file);
      isCached = true;
    },
  };
}
