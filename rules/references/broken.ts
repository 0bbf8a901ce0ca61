// Shared by the rules that report a reference which leads nowhere. Each such reference belongs to exactly one of them.

import { isBinding, isFollowed, isMeant, isModelForBuilder, REASONS } from '../../src/facts/index.js';
import {
  type Found,
  formatOf,
  hasOwnLoader,
  isCodex,
  isPluginFile,
  looksLikeStep,
  type Missing,
  type Module,
} from '../../src/formats/index.js';
import { defineComponentRule, type Problem, type Rule, type RuleInfo, type Scope } from '../../src/lint/index.js';
import {
  graphOf,
  hasNextKey,
  hasOfficialPrefix,
  judged,
  type PathReference,
  type Project,
  type Reference,
  suggestionFor,
} from '../../src/project/index.js';
import { baseName, folderOf, memoizeWeak } from '../../src/util/index.js';

export type BrokenReference = Reference & { readonly resolution: Missing };

const WORKFLOW_PARTS = ['steps', 'instructions', 'template', 'validation'];

function referencesIn({ project, component }: Pick<Scope, 'project' | 'component'>): Reference[] {
  return graphOf(project)
    .inComponent(component)
    .map((reference) => (reference.basis || isBroken(reference) ? judged(project, reference) : reference));
}

/** The references that are certain enough to be reported. */
export const checkedReferences = memoizeWeak(
  ({ project, component }: Pick<Scope, 'project' | 'component'>): readonly Reference[] =>
    referencesIn({ project, component }).filter(isBinding),
);

export function isBroken(reference: Reference): reference is BrokenReference {
  return reference.resolution.status === 'missing';
}

/** The kind of place that holds a reference, which decides the rule that reports it. `text` is any other place. */
export type Holder = 'codex-template-key' | 'list' | 'workflow-part' | 'agent' | 'text';

export type FoundPath = PathReference & { readonly resolution: Found };

export function foundPaths(scope: Pick<Scope, 'project' | 'component'>): FoundPath[] {
  return checkedReferences(scope).filter(
    (reference): reference is FoundPath => reference.notation === 'path' && reference.resolution.status === 'found',
  );
}

export function flawedBy(flaw: Found['flaw']): (scope: Scope) => FoundPath[] {
  return (scope) => foundPaths(scope).filter(({ resolution }) => resolution.flaw === flaw);
}

type IsOwn = (reference: BrokenReference, holder: Holder, module: Module) => boolean;

export function defineBrokenRule({ isOwn, ...info }: Omit<RuleInfo, 'kind'> & { readonly isOwn: IsOwn }): Rule {
  const subjects = brokenWhere(isOwn);
  return defineComponentRule({ ...info, kind: 'validation', tags: ['references'], subjects, check: reportBroken });
}

/** The broken references to report. The others are listed only by `refs --unjudged`. */
const reportedIn = memoizeWeak((scope: Scope) =>
  referencesIn(scope)
    .filter(isBroken)
    .filter((reference) => basisOf(reference, scope)),
);

/** Undefined for a reference that is not worth even a note. */
export function basisOf(reference: BrokenReference, { project, module }: Scope): string | undefined {
  const { evidence, excuses, resolution, basis = 'program' } = reference;
  if (!isMeant(reference) || excuses.includes('record')) return undefined;
  if (evidence.includes('resolved-before'))
    return excuses.some((excuse) => excuse !== 'not-run') ? 'mention-broken-by-change' : 'broken-by-change';
  if (excuses.length === 0 && isModelForBuilder(reference.file)) return 'example';
  if (excuses.length === 0 && resolution.mayBeElsewhere && basis !== 'name-near-miss') {
    // Hosts and other plugins bring skills of any name. Only BMAD's own are known well enough to miss one.
    const isBmads = reference.notation === 'path' || basis === 'program' || hasOfficialPrefix(reference.text);
    const isForBmad =
      module.manifest !== undefined && !formatOf(module).isReadByModel && !hasOwnLoader(project, module);
    return isFollowed(reference) && isBmads && isForBmad ? 'may-be-elsewhere' : 'outside';
  }
  // The registry format's specification requires every path that is followed to resolve.
  if (excuses.length === 0) return formatOf(module).hasSpecification && isFollowed(reference) ? 'registry' : basis;
  if (!isFollowed(reference)) return undefined;
  if (excuses.every((excuse) => excuse === 'unused')) return 'unused';
  const isNotRun = excuses.every((excuse) =>
    ['not-run', 'unused', 'documentation', 'further-reading'].includes(excuse),
  );
  return isNotRun ? 'not-run' : undefined;
}

export function brokenWhere(isOwn: IsOwn): (scope: Scope) => readonly BrokenReference[] {
  return (scope) =>
    reportedIn(scope).filter((reference) => isOwn(reference, holderOf(reference, scope.module), scope.module));
}

function holderOf({ file, field = '', notation }: Reference, module: Module): Holder {
  if (isCodex(module) && ['template', 'templates'].includes(field)) return 'codex-template-key';
  if (file === module.manifest && (notation === 'name' || ['agents', 'workflows'].includes(field))) return 'list';
  if (isPluginFile(file) || /-help\.csv$|(?:^|\/)(?:agent-)?teams\/[^/]+\.ya?ml$/.test(file)) return 'list';
  const isInYamlEntry = /\.ya?ml$/.test(file) && module.workflows.some(({ entries }) => entries.includes(file));
  if (isInYamlEntry && (notation === 'name' || WORKFLOW_PARTS.includes(field))) return 'workflow-part';
  const isInAgent = module.agents.some(
    (agent) => agent.file === file || (agent.skill?.folder === folderOf(file) && baseName(file) === 'customize.toml'),
  );
  return isInAgent ? 'agent' : 'text';
}

/** Whether a path in a skill or workflow was meant to lead to a step or a data file, which have their own rules. */
export function partMeant(reference: BrokenReference, module: Module): 'step' | 'data' | undefined {
  const component = module.componentFolderOf(reference.file);
  if (component === undefined || reference.notation !== 'path') return undefined;
  if (looksLikeStep(reference.resolution.expected) || hasNextKey(reference)) return 'step';
  return reference.resolution.expected.startsWith(`${component}/data/`) ? 'data' : undefined;
}

export function isInAgentList(reference: Reference, { manifest }: Module): boolean {
  return (
    reference.file === manifest &&
    (['agents', 'code'].includes(reference.field ?? '') ||
      (reference.notation === 'name' && reference.names === 'agent'))
  );
}

export function isComponentName(reference: Reference): boolean {
  return reference.notation === 'name' && reference.names !== 'resource';
}

export function* reportBroken(reference: BrokenReference, scope: Scope): Iterable<Problem> {
  const { project, module, config } = scope;
  const { file, text, notation } = reference;
  const suggestion = suggestionFor(project, module, reference);
  const shown = `${notation === 'anchor' ? '#' : ''}${suggestion?.text}`;

  const isStrict = config.preset === 'strict' && formatOf(module).references.isExhaustive;
  const isSure = (isFollowed(reference) || notation === 'anchor') && reference.excuses.length === 0;
  const remark = groundsFor(reference);
  const plain = [hintFor(reference), remark].filter(Boolean).join(' ') || undefined;
  yield {
    file,
    span: reference,
    message: messageFor(reference),
    hint: suggestion ? { meant: shown, remark } : plain,
    basis: isStrict ? 'registry' : basisOf(reference, scope),
    cause: causeOf(project, reference),
    // Leave out the path's folders, so that the finding keeps its identity when its workflow is renamed.
    subject: baseName(text.replace(/\/$/, '')),
    fix: suggestion?.isCertain && isSure ? replacement(reference, suggestion.text) : undefined,
  };
}

export function replacement({ start, end }: Pick<Reference, 'start' | 'end'>, text: string): Problem['fix'] {
  return { description: `Change to ${text}`, edits: [{ start, end, text }] };
}

function messageFor(reference: BrokenReference): string {
  const { text, kind, resolution, file } = reference;
  if (reference.notation === 'anchor') {
    return `No heading in ${resolution.expected === file ? 'this file' : baseName(resolution.expected)} has the anchor #${text}.`;
  }
  if (reference.notation === 'name') {
    return `There is no ${reference.names === 'resource' ? 'file' : reference.names} named ${text}.`;
  }
  if (kind === 'next') return `The next step ${text} does not exist.`;
  return `${looksLikeStep(resolution.expected) ? 'The step' : 'The path'} ${text} does not exist.`;
}

function hintFor({ notation, text, resolution: { expected, mayBeElsewhere } }: BrokenReference): string | undefined {
  if (mayBeElsewhere) return 'If a module outside this project provides it, suppress this finding.';
  if (notation === 'anchor' || expected === text) return undefined;
  return `Looked for ${expected}.`;
}

/** Explains why the reference is reported, or why it is not an error, where the line itself does not show that. */
function groundsFor({ evidence, excuses: [excuse], replaces }: Reference): string | undefined {
  if (replaces !== undefined) return `The change wrote it in place of ${replaces}.`;
  if (evidence.includes('resolved-before')) return 'It was there before this change.';
  return excuse && `It may be harmless: ${REASONS[excuse]}.`;
}

/** What is missing, for grouping findings. For a path it is the outermost missing folder, which others may share. */
function causeOf(project: Project, { notation, text, resolution }: Reference & { resolution: Missing }): string {
  if (notation !== 'path') return notation === 'name' ? text : `${resolution.expected}#${text}`;
  let missing = resolution.expected;
  while (project.moduleOf(missing) && !project.files.isFolder(folderOf(missing))) missing = folderOf(missing);
  return missing;
}
