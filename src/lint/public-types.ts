export type { Preset } from './config.js';
export type { Finding } from './finding.js';
export type { Summary } from './result.js';
