export * from './apply.js';
export * from './ask.js';
export * from './load.js';
export * from './record.js';
export * from './review.js';
