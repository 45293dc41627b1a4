import { join } from 'node:path';
import type { Home } from '../context.ts';

export const modelsFolder = (home: Home): string => join(home.root, 'models');
export const promptsFolder = (home: Home): string => join(home.root, 'prompts');
