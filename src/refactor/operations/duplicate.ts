import { CUSTOMIZE_FILE, definitionFence, editingOf, isAgentYaml, SKILL_FILE } from '../../formats/index.js';
import { graphOf, labelOf, type Target, targetOf } from '../../project/index.js';
import { type Document, entriesAt, insertAt, type KeyPath, nodeAt, type Span, spanAt } from '../../syntax/index.js';
import { baseName, extensionOf, folderOf, joinPath, oneLine, UserError } from '../../util/index.js';
import { register } from '../create/register.js';
import { Draft } from '../draft.js';
import { defineTargetOperation } from '../each-target.js';
import { changeData } from '../editing/checked.js';
import { dataOf } from '../editing/data.js';
import { copies, partOf } from '../effect/declare.js';
import { NOT_EMPTY } from '../fields.js';
import { checkName, newComponentName, newFileName, refuseNewName, renamedFile } from '../names.js';
import type { Outcome, PlanContext } from '../operation.js';
import type { Move } from '../restructure/moves.js';
import { relocate } from '../restructure/relocate.js';
import { renameUnit } from '../restructure/rename-unit.js';
import { namedPlaces, nested, type Unit, unitOf } from '../restructure/unit.js';
import { copyStep } from '../steps/new-step.js';

interface Copied extends Pick<Outcome, 'unsure' | 'reworded' | 'notes'> {
  readonly name: string;
  /** The main one first. */
  readonly files: readonly string[];
}

export const duplicate = defineTargetOperation({
  op: 'duplicate',
  description: 'Makes a registered copy. A template has its prose blanked, and derive records where it came from.',
  examples: [{ target: 'workflow:plan-trip', to: 'plan-weekend' }],
  fields: { to: NOT_EMPTY, mode: { enum: ['clone', 'template', 'derive'] } },
  required: ['to'],
  risk: 'low',
  change: 'added',
  topic: 'addition',
  apply({ to, mode }, target, context) {
    const { draft } = context;
    const { project } = draft;
    const { name, files, ...rest } = copyTarget(target, to, context);
    if (mode === 'template') reduceToOutline(draft, files);
    if (mode === 'derive') markDerived(draft, files[0] as string, target.name);
    return { ...rest, description: `duplicated as ${name}`, effects: copies(project, partOf(target), { name }) };
  },
});

function copyTarget(target: Target, to: string, context: PlanContext): Copied {
  const { path } = target;
  if (target.kind === 'module')
    throw new UserError(
      `${labelOf(target)} is a module, which a plan cannot duplicate.`,
      'Duplicate its skills, agents or workflows.',
    );
  if (target.kind === 'step') {
    const { file, unsure, reworded } = copyStep(context, target.workflow, target.step, newFileName(to, path));
    return { name: baseName(file), files: [file], unsure, reworded };
  }
  const unit = unitOf(context.draft.project, target);
  if (unit && unit.kind !== 'task') return copyComponent(unit, target, newComponentName(to, path), context);
  const copy = target.kind === 'folder' ? joinPath(folderOf(path), newFileName(to, path)) : renamedFile(to, path);
  if (copy === path) throw new UserError(`${path} already exists.`, 'Choose another name.');
  const files = copyAsRenamed(context, [[path, copy]], (scratch) => relocate(scratch, [[path, copy]]));
  return { name: baseName(copy), files: [...files.values()] };
}

function copyComponent(unit: Unit, target: Target, name: string, context: PlanContext): Copied {
  const { draft } = context;
  const { project } = draft;
  const { module, entries, parts } = unit;
  const [entry] = entries;
  const isSkill = unit.kind === 'skill';
  checkName(name, isSkill);
  if (name.toLowerCase() === unit.name.toLowerCase())
    throw new UserError(`The name ${name} is taken by the original.`, 'Choose another name.');
  refuseNewName(project, unit, name);
  const sharesFolder = unit.kind === 'workflow' && editingOf(module).workflowShape !== 'file' && parts[0] === entry;
  const moves: Move[] = sharesFolder
    ? [[entry, joinPath(folderOf(entry), `workflow-${name}${extensionOf(entry)}`)]]
    : nested(namedPlaces(unit, target, name));
  const copies = copyAsRenamed(context, moves, (scratch) =>
    renameUnit(scratch, unit, { name, code: module.name }, moves),
  );
  const file = copies.get(entry) as string;
  const kind = module.allAgents.some((agent) => agent.file === entry) ? 'agent' : 'workflow';
  const original = { name: unit.name, file: entry };
  const notes = register(draft, { project, module, kind, name, file, isSkill, original });
  return { name, files: [...new Set([file, ...copies.values()])], notes };
}

/**
 * Copies files so that each copy refers to itself by its new name. It renames them in a scratch draft, and takes only
 * the renamed files from there.
 * @returns The path of each file's copy.
 */
function copyAsRenamed(
  context: PlanContext,
  moves: readonly Move[],
  rename: (scratch: PlanContext) => void,
): Map<string, string> {
  const { draft } = context;
  const scratch = new Draft(draft.project);
  rename({ ...context, draft: scratch });
  const isOwn = ([file]: Move): boolean => moves.some(([from]) => `${file}/`.startsWith(`${from}/`));
  const copies = new Map([...scratch.renames()].filter(isOwn));
  draft.copyAll(copies, scratch);
  return new Map([...copies].filter(([, to]) => draft.isFile(to)));
}

const BLANK = 'To be written. Replace this text before anyone runs it.';
const PERSONA_HOLDERS: readonly KeyPath[] = [['agent', 'persona'], ['persona'], ['agent']];
const PERSONA_KEYS = ['role', 'identity', 'communication_style', 'style', 'focus', 'principles', 'core_principles'];
const SETS_VARIABLE = /^\s*[-*] +[`{*]*\w+[`}*]* *= /;
const STRUCTURAL_TAG = /^\s*<\/?(?:workflow|step|task|flow)\b[^<>]*>\s*$/;

/** Keeps what makes the files work (frontmatter, headings, steps and links), and blanks their prose and persona. */
function reduceToOutline(draft: Draft, files: readonly string[]): void {
  const { project } = draft;
  for (const file of files) {
    const document = draft.readable(file);
    if (document?.language === 'markdown') {
      const links = graphOf(project)
        .from(file)
        .filter((reference) => reference.kind !== 'mention' || files.includes(targetOf(reference) ?? ''));
      draft.write(file, outlineOf(document, links));
    }
    if (document) blankPersona(draft, file);
  }
}

/** Records the original where the file's format has room for it. */
function markDerived(draft: Draft, file: string, original: string): void {
  const document = draft.document(file);
  const fence = file.includes('agents/') ? definitionFence(document) : undefined;
  // BMAD's agent schema allows no key that it does not know.
  if (isAgentYaml(file)) draft.edit(file, [insertAt(0, `# derived_from: ${oneLine(original)}\n`)]);
  else if (!['markdown', 'yaml', 'toml', 'json'].includes(document.language)) {
    if (document.language === 'xml')
      draft.edit(file, [insertAt(document.text.length, `<!-- derived_from: ${original} -->\n`)]);
  } else {
    const holder = baseName(file) === SKILL_FILE ? ['metadata'] : fence ? ['agent'] : [];
    changeData(draft, dataOf(document, fence), [...holder, 'derived_from'], original);
  }
}

function outlineOf(document: Document, links: readonly Span[]): string {
  const { text, bodyStart } = document;
  const { headings, fences } = document.outline();
  const definitions = fences.filter(
    (fence) => fence === definitionFence(document) || /^\s*<agent\b/.test(document.slice(fence.content)),
  );
  const variables = entriesAt(document.data).map(({ key }) => `{${key}}`);
  const blocks: string[] = [];
  let isBlank = false;
  for (const { 0: line, index } of text.slice(bodyStart).matchAll(/^.*\S.*$/gm)) {
    const [start, end] = [bodyStart + index, bodyStart + index + line.length];
    const holds = (spans: readonly Span[]): boolean => spans.some((span) => start <= span.start && span.start < end);
    const definition = spanAt(definitions, start);
    if (definition && definition.start < start) continue;
    const isLink = holds(links) || variables.some((variable) => line.includes(variable));
    const isKept =
      !spanAt(fences, start) && (holds(headings) || isLink || STRUCTURAL_TAG.test(line) || SETS_VARIABLE.test(line));
    if (definition) blocks.push(document.slice(definition).trimEnd());
    else if (isKept || !isBlank) blocks.push(isKept ? line.trim() : BLANK);
    isBlank = !definition && !isKept;
  }
  const front = text.slice(0, bodyStart);
  return `${front}${front === '' || blocks.length === 0 ? '' : '\n'}${blocks.map((block) => `${block}\n`).join('\n')}`;
}

function blankPersona(draft: Draft, file: string): void {
  const isDefinition = isAgentYaml(file) || baseName(file) === CUSTOMIZE_FILE || file.includes('agents/');
  for (const path of isDefinition ? PERSONA_HOLDERS.flatMap((at) => PERSONA_KEYS.map((key) => [...at, key])) : []) {
    const document = draft.document(file);
    const source = dataOf(document, document.language === 'markdown' ? definitionFence(document) : undefined);
    const node = nodeAt(source.root, ...path);
    if (node) changeData(draft, source, path, node.type === 'list' ? [BLANK] : BLANK);
  }
}
