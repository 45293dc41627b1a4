import { z } from 'zod';
import { idSchema } from '../fragment.ts';
import { statusSchema } from '../status.ts';
import { call, nothing } from './call.ts';

export const loginSchema = z.object({ enabled: z.boolean(), problem: z.string().nullable() });
export type Login = z.infer<typeof loginSchema>;

export const desktopCalls = {
  status: call(nothing, statusSchema),
  /** `minutes` is null for a pause that lasts until the user resumes. */
  pause: call(z.object({ minutes: z.number().positive().nullable() }), nothing),
  resume: call(nothing, nothing),
  /** Stops the long work that `status.progress` reports. */
  stopWork: call(nothing, nothing),
  stopCheck: call(nothing, nothing),
  /** The system's dialog. Null if the user cancels. */
  chooseFolder: call(z.object({ title: z.string() }), z.string().nullable()),
  /** Adds a folder to the settings and dreams over it at once. Null stands for a copy of the sample notes. */
  addFolder: call(z.object({ path: z.string().nullable() }), nothing),
  openNote: call(z.object({ noteId: idSchema }), nothing),
  /** Asks where to save, and gives the file's path, or null if the user cancels. */
  saveExport: call(z.object({ format: z.enum(['markdown', 'json']) }), z.string().nullable()),
  showDataFolder: call(nothing, nothing),
  startAtLogin: call(nothing, loginSchema),
  setStartAtLogin: call(z.object({ enabled: z.boolean() }), loginSchema),
  /** The text of `lull doctor --report`, with what only the app can tell. */
  bugReport: call(nothing, z.string()),
  copyText: call(z.object({ text: z.string() }), nothing),
  quit: call(nothing, nothing),
};
