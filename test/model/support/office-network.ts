import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../support/scratch.ts';

export const WEIGHTS = 'Not really a model.';

async function listen(server: http.Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

/**
 * A hub whose certificate Node does not know, and a proxy with a password that leads only there.
 * `env` has neither: it undoes whatever this machine has set.
 */
export async function startOfficeNetwork() {
  const folder = scratchFolder();
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=office -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'pipe' });

  const facts = { 'x-linked-size': WEIGHTS.length, 'x-linked-etag': hash('sha256', WEIGHTS) };
  const paths: string[] = [];
  const hubPort = await listen(
    https.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, ({ url }, response) => {
      paths.push(url);
      if (url === '/storage') response.end(WEIGHTS);
      else if (url.endsWith('.gguf')) response.writeHead(302, { ...facts, location: '/storage' }).end();
      else response.writeHead(404).end();
    }),
  );

  const proxied: string[] = [];
  const proxy = http.createServer(({ url }, response) => {
    proxied.push(url);
    response.writeHead(502).end();
  });
  proxy.on('connect', ({ url, headers }, client) => {
    proxied.push(url);
    if (headers['proxy-authorization'] !== `Basic ${btoa('me:secret')}`)
      return client.end('HTTP/1.1 407 Who are you\r\ncontent-length: 0\r\n\r\n');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, connect(hubPort, '127.0.0.1'), client, () => undefined);
  });
  const proxyHost = `127.0.0.1:${await listen(proxy)}`;

  const hub = `https://127.0.0.1:${hubPort}`;
  const unset = ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [name, name.toUpperCase()]);
  return {
    hub,
    paths,
    proxied,
    proxyHost,
    env: { ...Object.fromEntries(unset.map((name) => [name, ''])), HF_ENDPOINT: hub },
    viaProxy: { HTTPS_PROXY: `http://me:secret@${proxyHost}` },
    /** On Linux this names the system's certificates. */
    trusted: { SSL_CERT_FILE: cert },
  };
}
