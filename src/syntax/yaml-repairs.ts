import { type Span, spliceText, type TextEdit } from './text.js';
import { parseYaml } from './yaml.js';
import { yamlCause } from './yaml-causes.js';

const MAX_REPAIRS = 20;

/** The edits that make a region parse, if quoting alone does. Each is on a line of its own. */
export function quotingRepairs(text: string, region: Span): TextEdit[] | undefined {
  const source = text.slice(region.start, region.end);
  const edits: TextEdit[] = [];
  let growth = 0;
  while (edits.length <= MAX_REPAIRS) {
    const repaired = spliceText(source, edits);
    const { error } = parseYaml(repaired);
    if (!error) return edits.map((edit) => shifted(edit, region.start));
    const edit = yamlCause(repaired, error)?.edit;
    if (!edit || edit.start - growth < (edits.at(-1)?.end ?? 0)) return undefined;
    edits.push(shifted(edit, -growth));
    growth += edit.text.length - (edit.end - edit.start);
  }
  return undefined;
}

function shifted(edit: TextEdit, by: number): TextEdit {
  return { ...edit, start: edit.start + by, end: edit.end + by };
}
