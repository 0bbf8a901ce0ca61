export * from './completions.js';
export * from './describe.js';
export * from './plans.js';
export * from './quick-fixes.js';
export * from './rename.js';
export * from './symbols.js';
