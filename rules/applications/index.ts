export { deadPathIntoBmad } from './dead-path-into-bmad.js';
export { differingCopy } from './differing-copy.js';
export { editedInstalledFile } from './edited-installed-file.js';
export { leftover } from './leftover.js';
export { missingAlwaysLoadedFile } from './missing-always-loaded-file.js';
export { strandedName } from './stranded-name.js';
export { unknownSkillInInstructions } from './unknown-skill-in-instructions.js';
