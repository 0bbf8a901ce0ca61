export { MARKETPLACE, marketplaceOf } from '../plugins/index.js';
export * from './installed-tree.js';
export * from './installer.js';
export * from './renderer.js';
export * from './settings.js';
