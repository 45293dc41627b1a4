import { dialog } from 'electron';
import type { modelShellCalls } from '../../contract/calls/model.ts';
import type { Handlers, Shell } from '../shell.ts';

export function modelShellHandlers({ modelKey }: Shell): Handlers<typeof modelShellCalls> {
  return {
    async chooseModelFile({ title }) {
      const filters = [{ name: 'GGUF models', extensions: ['gguf'] }];
      const { filePaths } = await dialog.showOpenDialog({ title, filters, properties: ['openFile'] });
      return filePaths[0] ?? null;
    },
    modelKeySource() {
      if (modelKey.isStored()) return 'keychain';
      return process.env.LULL_MODEL_KEY ? 'environment' : null;
    },
    setModelKey: ({ key }) => (key === null ? modelKey.remove() : modelKey.store(key)),
  };
}
