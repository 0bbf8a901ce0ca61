export * from './apply.js';
export * from './ask.js';
export * from './bumps.js';
export * from './load.js';
export * from './record.js';
export * from './release/release.js';
export * from './review.js';
export * from './undo.js';
