import type { Files } from '../../src/tree/index.js';
import { lines, skillFile } from '../examples.js';

export const PLAN_SKILL: Files = { 'skills/plan/SKILL.md': skillFile('plan', 'Ask where to.') };

export function pluginManifest(fields: Record<string, unknown>): Files {
  return { '.claude-plugin/plugin.json': lines(JSON.stringify({ name: 'trip', ...fields })) };
}

export function marketplace(fields: Record<string, unknown>): Files {
  const list = { name: 'travel', owner: { name: 'Travel desk' }, plugins: [{ name: 'trip', source: './', ...fields }] };
  return { '.claude-plugin/marketplace.json': lines(JSON.stringify(list)) };
}
