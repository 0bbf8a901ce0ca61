export { badPluginManifest } from './bad-plugin-manifest.js';
export { ignoredHook } from './ignored-hook.js';
export { mistypedFrontmatter } from './mistyped-frontmatter.js';
export { pluginVersionDrift } from './plugin-version-drift.js';
export { unloadedPluginPart } from './unloaded-plugin-part.js';
