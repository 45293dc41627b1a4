import type { ServerModel } from '../contract/model-settings.ts';

const OLLAMA_CLOUD = 'ollama.com';

/** The address of one of the API's paths. People give the base with or without `/v1`, or the whole endpoint. */
export function endpoint(base: string, path: string): URL {
  const url = new URL(base);
  const prefix = url.pathname.replace(/(\/chat\/completions)?\/*$/, '');
  url.pathname = `${prefix || '/v1'}/${path}`;
  return url;
}

function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname);
}

/** The other computers that notes would reach, as far as the model's address and name tell. */
export function evidentHosts({ url, name }: ServerModel): string[] {
  const address = new URL(url);
  return [
    ...(isLoopback(address) ? [] : [address.host]),
    ...(/[:-]cloud$/i.test(name) ? [OLLAMA_CLOUD] : []),
  ];
}
