import validatePlan from '../../rules/schemas/compiled/plan.cjs';
import { checkYaml, cleanText, itemsAt, LineMap, type Mistake, readCheckedYaml, toPlain } from '../syntax/index.js';
import { MAX_FILE_BYTES } from '../tree/index.js';
import { sha256, UserError } from '../util/index.js';
import type { ParsedPlan, Plan } from './plan.js';

/** Reads a plan in YAML or JSON. Throws a `UserError` that gives each mistake's line and column. */
export function parsePlan(source: string | Uint8Array, file: string = 'plan.yaml'): ParsedPlan {
  const bytes = typeof source === 'string' ? Buffer.from(source) : source;
  checkPlanSize(bytes.length, file);
  const text = decode(bytes, file);
  const root = readCheckedYaml(file, text, validatePlan);
  const lines = new LineMap(text);
  const places = itemsAt(root, 'operations').map(({ start }) => {
    const { line, column } = lines.positionOf(start);
    return `${file}:${line}:${column}`;
  });
  return { file, sha256: sha256(bytes), plan: toPlain(root) as Plan, places };
}

/** What `parsePlan` would refuse. */
export function mistakesInPlan(text: string): Mistake[] {
  return checkYaml(text, validatePlan).problems;
}

export function checkPlanSize(size: number, file: string): void {
  if (size > MAX_FILE_BYTES) throw new UserError(`${file} is over the limit of 10 MB.`, 'Split it into smaller plans.');
}

function decode(bytes: Uint8Array, file: string): string {
  try {
    return cleanText(bytes);
  } catch {
    throw new UserError(`${file} is not UTF-8.`, 'Save it as UTF-8.');
  }
}
