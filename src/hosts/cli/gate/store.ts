import { existsSync, realpathSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import {
  readState,
  type SectionsOf,
  type State,
  stamped,
  valueFor,
  withTemplate,
  writeState,
} from '../../../checkpoints/index.js';
import { elicitSections } from '../../../facts/index.js';
import { STATE_FILES } from '../../../formats/index.js';
import type { Config } from '../../../lint/index.js';
import { type Document, Documents, nodeAt, type SyntaxProblem } from '../../../syntax/index.js';
import { updateFile } from '../../../transaction/index.js';
import { diskTreeOf, memoryTree, type Tree } from '../../../tree/index.js';
import { extensionOf, hintText, leavesRoot, memoize, UserError } from '../../../util/index.js';
import { openWorkspace, type WorkspaceFlags } from '../workspace.js';

export interface GateFlags extends WorkspaceFlags {
  readonly format: 'pretty' | 'json';
  readonly state?: string;
  readonly template?: string;
}

/** Where a gate command runs. Paths are relative to the root. */
export interface Gate {
  readonly root: string;
  readonly config: Config;
  readonly file: string;
  readonly template: string | undefined;
  readonly sectionsOf: SectionsOf;
}

/** A workflow that has begun. */
export interface Run {
  readonly state: State;
  readonly phase: string;
}

const LEFT_ALONE = 'The file was left as it is. Mend it, or restore it from git.';

export async function openGate(flags: GateFlags): Promise<Gate> {
  const { root, config } = await openWorkspace(flags);
  const usual = STATE_FILES.find((path) => existsSync(join(root, path))) ?? (STATE_FILES[0] as string);
  const file = flags.state === undefined ? usual : insideProject(root, flags.state);
  if (extensionOf(file) !== '.json') throw new UserError(`${flags.state} is not a .json file.`, 'Choose another name.');
  const template = flags.template === undefined ? undefined : insideProject(root, flags.template);
  return { root, config, file, template, sectionsOf: memoize((path: string) => readTemplate(root, path)) };
}

export function insideProject(root: string, given: string): string {
  const path = relative(root, resolve(realpathSync(process.cwd()), given)).replaceAll(sep, '/');
  if (leavesRoot(path)) throw new UserError(`${given} is outside the project at ${root}.`, 'Name a file inside it.');
  return path;
}

/** Needs no lock, since every write is a rename. */
export function readRun(gate: Gate): Run {
  if (!existsSync(join(gate.root, gate.file))) throw notStarted(gate);
  return runIn(open(diskTreeOf(gate.root, [gate.file]), gate.file, LEFT_ALONE), gate);
}

/** Reads, changes and writes the state under its lock. */
export async function changeRun<Outcome extends { readonly state: State }>(
  gate: Gate,
  change: (run: Run, now: string) => Outcome,
): Promise<Outcome> {
  let outcome: Outcome | undefined;
  await updateFile(gate.root, gate.file, (bytes) => {
    if (bytes === undefined) throw notStarted(gate);
    const document = open(memoryTree({ [gate.file]: bytes }), gate.file.normalize('NFC'), LEFT_ALONE);
    const now = new Date().toISOString();
    outcome = change(runIn(document, gate), now);
    return writeState(document, stamped(outcome.state, now));
  });
  return outcome as Outcome;
}

export function createRun({ root, file }: Gate, state: State): Promise<void> {
  return updateFile(root, file, (bytes) => {
    if (bytes)
      throw new UserError(`${file} already exists.`, 'See `bmad-lint gate status`. To start over, move it away.');
    return Buffer.from(`${JSON.stringify(state, undefined, 2)}\n`);
  });
}

function notStarted({ file }: Gate): UserError {
  return new UserError(`There is no workflow state at ${file}.`, 'Create it with `bmad-lint gate init`.');
}

function runIn(document: Document, { file, template }: Gate): Run {
  const { state, problems } = readState(document);
  if (!state) throw new UserError(placed(document, problems), hintText(problems[0]?.hint) ?? LEFT_ALONE);
  const phase = state.current_phase;
  if (!phase) throw new UserError(`${file} has no current_phase.`, LEFT_ALONE);
  const bound = valueFor(state.bmad_lint?.templates, phase);
  if (template === undefined || template === bound) return { state, phase };
  if (bound !== undefined) throw new UserError(`The phase ${phase} already uses ${bound}.`, 'Leave out --template.');
  return { state: withTemplate(state, phase, template), phase };
}

/** A template that cannot be read must not pass for one with no checkpoints. */
function readTemplate(root: string, path: string): ReturnType<SectionsOf> {
  const hint =
    "A phase's checkpoints come from its template. Mend the file or its path, which a state keeps under bmad_lint.templates.";
  const document = open(diskTreeOf(root, [path]), path, hint);
  const { root: data, error } = document.parsed();
  if (error) throw new UserError(placed(document, [{ ...error, message: `Invalid YAML: ${error.message}.` }]), hint);
  if (document.language !== 'yaml' || nodeAt(data, 'sections')?.type !== 'list') {
    throw new UserError(`${path} is not a YAML template with a list of sections.`, hint);
  }
  return elicitSections(document);
}

function open(tree: Tree, path: string, hint: string): Document {
  const documents = new Documents(tree);
  const document = documents.get(path);
  if (!document) throw new UserError(`Cannot read ${path}: ${documents.unreadable(path)?.cause}.`, hint);
  return document;
}

function placed(document: Document, problems: readonly SyntaxProblem[]): string {
  return problems
    .map(({ start, message }) => {
      const { line, column } = document.lines().positionOf(start);
      return `${document.path}:${line}:${column}: ${message}`;
    })
    .join('\n');
}
