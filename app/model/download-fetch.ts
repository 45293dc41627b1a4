// For downloads only. What carries notes goes through `http.ts`, which takes no proxy.
import tls from 'node:tls';
import { EnvHttpProxyAgent, fetch, type RequestInit, type Response } from 'undici';
import { causeOf, LullError } from '../contract/errors.ts';

export type { RequestInit, Response };

/** A `fetch` that goes through the environment's proxy, trusts the system's certificates, and says why it fails. */
export async function fetchDownload(address: string | URL, init: RequestInit = {}): Promise<Response> {
  const { host } = new URL(address);
  try {
    return await fetch(address, { ...init, dispatcher: createDispatcher() });
  } catch (error) {
    init.signal?.throwIfAborted();
    const cause = causeOf(error);
    const cure = /certificate/i.test(cause)
      ? "If your network inspects traffic, add its certificate to the system's."
      : 'Check the connection, and HTTPS_PROXY if your network needs a proxy.';
    throw new LullError(`${host} could not be reached (${cause}). ${cure}`, { cause: error });
  }
}

function createDispatcher(): EnvHttpProxyAgent {
  // Before 22.15, Node cannot read the system's certificates.
  const ca =
    typeof tls.getCACertificates === 'function'
      ? [...tls.getCACertificates('default'), ...tls.getCACertificates('system')]
      : undefined;
  return new EnvHttpProxyAgent({
    httpProxy: proxyIn('http_proxy'),
    httpsProxy: proxyIn('https_proxy'),
    noProxy: valueOf('no_proxy'),
    // Most proxies open tunnels only for HTTPS.
    proxyTunnel: false,
    connect: { ca },
    requestTls: { ca },
    proxyTls: { ca },
  });
}

function valueOf(variable: string): string {
  return process.env[variable] || process.env[variable.toUpperCase()] || '';
}

/** People often leave out the scheme, since curl lets them. */
function proxyIn(variable: string): string {
  const proxy = valueOf(variable);
  return proxy === '' || proxy.includes('://') ? proxy : `http://${proxy}`;
}
