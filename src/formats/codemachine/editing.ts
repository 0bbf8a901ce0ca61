import type { Editing } from '../editing.js';
export const CODEMACHINE_EDITING: Partial<Editing> = {
  takes: ['loop'],
  questions: undefined,
  versionPlaces: () => [],
  isFixedCode: () => true,
};
