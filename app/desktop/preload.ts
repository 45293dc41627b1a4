import { contextBridge, ipcRenderer } from 'electron';
import type { PreloadApi } from '../contract/ipc.ts';
import { CALL_CHANNEL, EVENT_CHANNEL } from './channels.ts';

const bridge: PreloadApi = {
  call: (name, input) => ipcRenderer.invoke(CALL_CHANNEL, name, input),
  subscribe(listener) {
    // Electron's own event object would hand the page the whole of `ipcRenderer`.
    const forward = (_: unknown, event: unknown): void => listener(event);
    ipcRenderer.on(EVENT_CHANNEL, forward);
    return () => void ipcRenderer.off(EVENT_CHANNEL, forward);
  },
};

contextBridge.exposeInMainWorld('lull', bridge);
