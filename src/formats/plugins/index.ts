export * from './declarations.js';
export * from './lists.js';
export * from './loaded.js';
