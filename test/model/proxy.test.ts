import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../app/home/paths.ts';
import { DEFAULT_MODEL } from '../../app/model/names.ts';
import { commandLine } from '../support/cli.ts';
import { lacks } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startOfficeNetwork, WEIGHTS } from './support/office-network.ts';
import { pretendDownloaded } from './support/real-models.ts';
import { scriptedServer, sendCompletion } from './support/scripted-server.ts';

function lullWith(...envs: object[]) {
  const lull = commandLine();
  pretendDownloaded(lull.home, 'english');
  Object.assign(lull.env, ...envs);
  return lull;
}

describe.skipIf(lacks('openssl'))('on a network with a proxy and its own certificate', () => {
  test('the model comes through the proxy, even one given without its scheme', async () => {
    const { env, trusted, proxyHost, proxied, paths } = await startOfficeNetwork();
    const lull = lullWith(env, trusted, { HTTPS_PROXY: `me:secret@${proxyHost}` });
    await lull.json('model', 'download');
    expect(readFileSync(join(lull.home, 'models', DEFAULT_MODEL.file), 'utf8')).toBe(WEIGHTS);
    // One tunnel for the question about the file, and at least one for the file.
    expect(proxied.length).toBeGreaterThanOrEqual(2);
    expect(paths.filter((path) => path === '/storage')).toHaveLength(1);
  });

  test('NO_PROXY leads past it', async () => {
    const { env, trusted, viaProxy, proxied } = await startOfficeNetwork();
    await lullWith(env, trusted, viaProxy, { NO_PROXY: '127.0.0.1' }).json('model', 'download');
    expect(proxied).toEqual([]);
  });

  test('a certificate that the system does not trust is refused, and named as the cause', async () => {
    const { env, viaProxy, paths } = await startOfficeNetwork();
    const { stderr } = await lullWith(env, viaProxy).run('model', 'download');
    expect(stderr).toMatch(/could not be reached \(self.signed certificate.*add its certificate/);
    expect(paths).toEqual([]);
  });

  test("the proxy's refusal is named, and its password is not", async () => {
    const { env, trusted, proxyHost } = await startOfficeNetwork();
    const lull = lullWith(env, trusted, { HTTPS_PROXY: `http://me:mistyped@${proxyHost}` });
    const { stderr } = await lull.run('model', 'download');
    expect(stderr).toMatch(/Proxy.*407/);
    expect(stderr).not.toContain('mistyped');
  });

  test('a model server is never reached through it, even if Node is told to use it', async () => {
    const { env, trusted, viaProxy, proxied, hub, paths } = await startOfficeNetwork();
    const lull = lullWith(env, trusted, viaProxy, {
      HTTP_PROXY: viaProxy.HTTPS_PROXY,
      NODE_USE_ENV_PROXY: '1',
    });
    const server = await scriptedServer((_, response) => sendCompletion(response, { content: 'Hello.' }));
    await lull.json('model', 'use', server.model.url, 'scripted');
    await lull.json('model', 'check');
    await lull.json('model', 'use', hub, 'scripted');
    expect((await lull.run('model', 'check')).stderr).toContain('SELF_SIGNED');
    expect([proxied, paths]).toEqual([[], []]);
  });

  test("Electron's download goes the same way, and says why it fails", async () => {
    const { env, trusted, viaProxy, proxied, hub } = await startOfficeNetwork();
    const empty = scratchFolder();
    const script = packageFile('build/scripts/electron-runtime.ts');
    const download = async (trust: object) => {
      // The mirror has no file, so nothing is installed.
      const places = {
        ELECTRON_MIRROR: `${hub}/`,
        electron_config_cache: empty,
        ELECTRON_OVERRIDE_DIST_PATH: join(empty, 'none'),
      };
      const { stderr } = await promisify(execFile)(
        process.execPath,
        ['-e', `require(${JSON.stringify(script)}).downloadOfficial()`],
        { env: { ...process.env, ...env, ...viaProxy, ...trust, ...places } },
      );
      return stderr;
    };
    expect(await download({})).toMatch(/self.signed certificate/);
    expect(await download(trusted)).toContain('404');
    expect(proxied).toHaveLength(2);
  });
});
