import {
  blocks,
  fieldOf,
  type Loop,
  loopsOf,
  type MachineStep,
  type MachineWorkflow,
  type Module,
  type Package,
  packageOf,
  packagesOf,
  pathsIn,
  prose,
  readScript,
  textOf,
} from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { insertAt, isInside, type TextEdit } from '../../syntax/index.js';
import { baseName, commonFolder, folderOf, joinPath, oneLine, plural, titleOf, UserError } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { createFile } from '../editing/checked.js';
import { checkName, refuseTakenPath } from '../names.js';
import type { LoopFields } from './fields.js';
import { insertInList, pathExpression, quoterFor } from './script-text.js';

/** @returns Notes for the user. */
export function createLoop(draft: Draft, module: Module, id: string, fields: LoopFields): string[] {
  const { project } = draft;
  const owner = packageOf(project, module);
  if (!owner)
    throw new UserError(
      `${module.name} is not a CodeMachine package, so it has no loop modules.`,
      'In a BMAD workflow, mark a loop with `allow-cycle`.',
    );
  const cap = fields.max_iterations;
  if (cap === undefined)
    throw new UserError(`The loop ${id} has no bound, so it might never end.`, 'Give `max_iterations`, such as 3.');
  checkName(id);
  refuseTakenId(project, id);
  const { workflow, index, window } = placeLoop(owner, fields);
  const title = oneLine(fields.title ?? titleOf(id));
  const description = oneLine(fields.description ?? 'Checks the work so far, and sends it back if it falls short.');

  const prompt = joinPath(promptFolder(project, owner), `${id}.md`);
  refuseTakenPath(project, prompt);
  createFile(draft, prompt, promptText({ ...fields, title, description }, window[0]?.id, cap));
  addEntry(draft, owner, { id, name: title, description }, prompt);

  const document = draft.document(workflow.file);
  const quote = quoterFor(document);
  const skip = fields.skip?.length ? `, loopSkip: [${fields.skip.map(quote).join(', ')}]` : '';
  const call = `resolveModule(${quote(id)}, { loopSteps: ${window.length}, loopMaxIterations: ${cap}${skip} })`;
  const widened = loopsOf(project, owner)
    .filter((loop) => loop.workflow === workflow)
    .map((loop) => ({ loop, edits: widen(loop, index) }))
    .filter(({ edits }) => edits.length > 0);
  const steps = fieldOf(workflow.script.exported, 'steps');
  draft.edit(workflow.file, [...insertInList(document, steps, index, call), ...widened.flatMap(({ edits }) => edits)]);
  checkReadsBack(draft.project, module, id, workflow.file);
  return widened.map(({ loop }) => `${loop.entry.id} now goes back one step more, to reach the same step.`);
}

/** The engine looks an id up in every package, and takes the first. */
function refuseTakenId(project: Project, id: string): void {
  const holder = packagesOf(project)
    .flatMap(({ agents, modules, subAgents }) => [...agents.entries, ...modules.entries, ...subAgents.entries])
    .find((entry) => entry.id === id);
  if (holder) throw new UserError(`The name ${id} is taken by an entry of ${holder.file}.`, 'Choose another name.');
}

function promptFolder(project: Project, owner: Package): string {
  const foldersOf = ({ entries }: Package['modules']): string[] =>
    entries.flatMap((entry) => pathsIn(project, owner, entry, 'promptPath')[0]?.found[0] ?? []).map(folderOf);
  const [ofModules, ofAgents] = [foldersOf(owner.modules), foldersOf(owner.agents)];
  return (
    ofModules.at(-1) ?? joinPath(ofAgents.length > 0 ? ofAgents.reduce(commonFolder) : owner.folders.prompts, 'modules')
  );
}

function addEntry(draft: Draft, { modules }: Package, labels: Readonly<Record<string, string>>, prompt: string): void {
  if (!modules.script) createFile(draft, modules.file, "const path = require('node:path');\n\nmodule.exports = [];\n");
  const document = draft.document(modules.file);
  const { error, exported, isEsModule } = readScript(document);
  if (error) throw new UserError(`${modules.file} cannot be parsed: ${error.message}.`, 'Mend it first.');
  if (isEsModule)
    throw new UserError(
      `${modules.file} has \`export default\`, which CodeMachine does not load.`,
      'Use `module.exports =`.',
    );
  const quote = quoterFor(document);
  const indent = /^[ \t]+(?=\{)/m.exec(document.text)?.[0] ?? '  ';
  const pairs = [
    ...Object.entries(labels).map(([key, text]) => `${key}: ${quote(text)}`),
    `promptPath: ${pathExpression(document, modules.entries, prompt)}`,
    `behavior: { type: ${quote('loop')}, action: ${quote('stepBack')} }`,
  ];
  const entry = `{\n${pairs.map((pair) => `${indent}${pair},\n`).join('')}}`;
  draft.edit(
    modules.file,
    insertInList(document, exported, exported?.type === 'list' ? exported.items.length : 0, entry),
  );
}

function promptText(
  fields: LoopFields & { title: string; description: string },
  target: string | undefined,
  cap: number,
): string {
  const { title, description, content, trigger = 'the work falls short' } = fields;
  const directive = (action: string, reason: string): string =>
    `\`\`\`json\n{ "action": "${action}", "reason": "${reason}" }\n\`\`\``;
  return blocks(
    !/^\s*# /.test(content ?? '') && `# ${prose(title)}\n\n${prose(description)}`,
    content,
    '## Directive',
    'End by writing your verdict to `.codemachine/memory/directive.json`.',
    `The condition for going back: ${prose(trigger)}`,
    `If it holds, write this to send the workflow back${target ? ` to ${prose(target)}` : ''}:`,
    directive('loop', 'what must be done again, and why'),
    'Otherwise write this to let the workflow go on:',
    directive('continue', 'what was checked'),
    `The workflow goes back at most ${plural(cap, 'time')} and then goes on regardless, so report every fault that you find at once.`,
  );
}

/** JavaScript can be laid out in ways that an insertion does not survive. */
function checkReadsBack(project: Project, { root }: Module, id: string, file: string): void {
  const owner = packagesOf(project).find(({ module }) => module.root === root);
  if (owner && loopsOf(project, owner).some((loop) => loop.entry.id === id && loop.workflow.file === file)) return;
  throw new UserError(
    `The loop cannot be added to ${file}, because of the way the package's scripts are laid out.`,
    'Add it with `replace`.',
  );
}

interface LoopPlace {
  readonly workflow: MachineWorkflow;
  /** How many items of `steps` come before it, separators among them. */
  readonly index: number;
  /** The steps that a pass runs again. */
  readonly window: readonly MachineStep[];
}

function placeLoop(owner: Package, fields: LoopFields): LoopPlace {
  const workflow = workflowCalled(owner, fields.workflow);
  const { file, steps, script } = workflow;
  if (script.error) throw new UserError(`${file} cannot be parsed: ${script.error.message}.`, 'Mend it first.');
  const runnable = steps.filter(({ kind }) => kind !== 'separator');
  const count = fields.after === undefined ? runnable.length : positionOf(runnable, fields.after, file) + 1;
  const before = runnable.slice(0, count);
  const distance =
    fields.back_to === undefined
      ? (fields.steps ?? 1)
      : count - positionOf(before, fields.back_to, `${file} before the loop`);
  if (fields.steps !== undefined && fields.steps !== distance)
    throw new UserError(
      `${fields.back_to} is ${plural(distance, 'step')} back, not ${fields.steps}.`,
      'Give `steps` or `back_to`.',
    );
  const window = before.slice(-distance);
  if (window.some(({ kind }) => kind === 'unknown'))
    throw new UserError(
      `Some steps of ${file} in the loop are computed, so they cannot be counted.`,
      'Add the loop with `replace`.',
    );
  if (distance > count)
    throw new UserError(
      `The loop cannot go back ${plural(distance, 'step')}: ${file} has ${count} before it.`,
      'Separators do not count.',
    );
  checkSkips(fields.skip ?? [], window, runnable.slice(count));
  return { workflow, index: steps.indexOf(window.at(-1) as MachineStep) + 1, window };
}

/** A later loop counts the steps that it goes back, so it needs one more when the new step is inside it. */
function widen({ workflow, step, entry, distance, window }: Loop, index: number): TextEdit[] {
  const [first, own] = [window?.[0] && workflow.steps.indexOf(window[0]), workflow.steps.indexOf(step)];
  if (first === undefined || distance === undefined || first >= index || own < index) return [];
  const { options, value } = step;
  const written = fieldOf(options, 'loopSteps');
  const id = value.type === 'call' ? value.args[0] : undefined;
  if (written && isInside(written, value)) return [{ start: written.start, end: written.end, text: `${distance + 1}` }];
  if (!written && options && isInside(options, value))
    return [insertAt(options.start + 1, ` loopSteps: ${distance + 1},`)];
  if (!options && id && isInside(id, value)) return [insertAt(id.end, `, { loopSteps: ${distance + 1} }`)];
  throw new UserError(
    `The new step would be inside the loop of ${entry.id}, whose options are computed and cannot be updated.`,
    `Write loopSteps out in its call in ${workflow.file} first.`,
  );
}

function workflowCalled({ module, workflows }: Package, written: string | undefined): MachineWorkflow {
  const stem = ({ file }: MachineWorkflow): string => baseName(file).replace(/\.workflow\.js$/, '');
  const names = (each: MachineWorkflow): unknown[] => [
    stem(each),
    baseName(each.file),
    each.file,
    textOf(fieldOf(each.script.exported, 'name')),
  ];
  const [found, other] = workflows.filter((each) => written === undefined || names(each).includes(written));
  if (found && !other) return found;
  throw new UserError(
    found
      ? 'The workflow for the loop is ambiguous.'
      : `${module.name} has no workflow${written ? ` ${written}` : ''}.`,
    workflows.length > 0 ? `Give one of these as \`workflow\`: ${workflows.map(stem).join(', ')}.` : undefined,
  );
}

/** `id`, or `id#2` for the second step with that id. */
function positionOf(steps: readonly MachineStep[], written: string, where: string): number {
  const [, id, nth] = /^(.*?)(?:#(\d+))?$/s.exec(written) ?? [];
  const positions = steps.flatMap((step, index) => (step.id === id ? [index] : []));
  if (nth === undefined && positions.length > 1)
    throw new UserError(`${id} is a step of ${where} ${positions.length} times.`, `Say which, as in ${id}#2.`);
  const position = positions[Number(nth ?? 1) - 1];
  if (position !== undefined) return position;
  throw new UserError(
    `There is no step ${written} in ${where}.`,
    `The steps are ${steps.flatMap((step) => step.id ?? []).join(', ')}.`,
  );
}

function checkSkips(skip: readonly string[], window: readonly MachineStep[], later: readonly MachineStep[]): void {
  for (const id of skip) {
    if (!window.some((step) => step.id === id)) throw new UserError(`${id} cannot be skipped: it is not in the loop.`);
    if (later.some((step) => step.id === id))
      throw new UserError(
        `${id} cannot be skipped: it also runs after the loop, and CodeMachine would skip it there too.`,
      );
  }
  if (window.every(({ id }) => skip.includes(id ?? '')))
    throw new UserError('The loop skips every step in it, so a pass would change nothing.');
}
