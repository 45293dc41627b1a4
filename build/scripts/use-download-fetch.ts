// Loaded before Electron's installer, whose own `fetch` knows no proxy and none of the system's certificates.
import { fetchDownload } from '../../app/model/download-fetch.ts';

Object.assign(globalThis, { fetch: fetchDownload });
