export * from './changes.js';
export * from './compare.js';
export * from './successors.js';
export * from './surface.js';
export * from './upgrade.js';
export * from './versions.js';
