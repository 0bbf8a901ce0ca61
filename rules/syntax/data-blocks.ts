import { agentFence, companionFiles, formatOf, isSkillFileName } from '../../src/formats/index.js';
import { isStateFile, isV4Template, v4Sources } from '../../src/formats/v4/index.js';
import type { Problem, Scope } from '../../src/lint/index.js';
import {
  type Document,
  isLargeData,
  lineAround,
  type ParsedData,
  parseYaml,
  pastingHint,
  quotingRepairs,
  type Span,
  yamlCause,
} from '../../src/syntax/index.js';
import { baseName, folderOf, memoizeWeak } from '../../src/util/index.js';
import { basisIfReadByModel, sourceDocuments } from '../subjects.js';

/** What a block defines. That decides which rule reports it when it does not parse. */
export type BlockOwner = 'agent' | 'workflow' | 'module' | 'template' | 'state' | 'other';

/** A YAML, TOML or JSON file, closed frontmatter, or the block that defines a v4 agent. */
export interface DataBlock extends ParsedData {
  readonly document: Document;
  readonly language: 'YAML' | 'TOML' | 'JSON';
  readonly region: Span;
  readonly owner: BlockOwner;
  /** True for a template with placeholders, which only has to parse once they are filled in. */
  readonly isSkeleton: boolean;
}

const LANGUAGES = { markdown: 'YAML', yaml: 'YAML', toml: 'TOML', json: 'JSON' } as const;
/** The YAML outside skills and workflows that BMAD, or a module's own installer, is known to parse. */
const PARSED_FILE = /(?:config|settings|manifest|customize|module)[^/]*$|(?:^|\/)teams\//;
const PLACEHOLDER = /\{\{|\{%|\{ ?[\w.-]+ ?\}|\{[A-Za-z][^{}:\n]*\}/;

const SEARCHES: ((block: DataBlock) => unknown)[] = [];

/**
 * For a rule that walks the tree of every block. A large file's tree is soon dropped, so all such searches are made
 * when it is first parsed. What they find is kept, so it must hold no large part of the tree.
 */
export function searchOfBlocks<Found>(search: (block: DataBlock) => Found): (block: DataBlock) => Found {
  const once = memoizeWeak(search);
  SEARCHES.push(once);
  return once;
}

export const dataBlocks: (scope: Scope) => readonly DataBlock[] = memoizeWeak((scope: Scope) => {
  const { module } = scope;
  const owners = ownersIn(scope);
  return sourceDocuments(scope).flatMap((document): DataBlock[] => {
    const { path, language, frontmatter, text } = document;
    if (language === 'csv' || language === 'xml' || language === 'text') return [];
    const owner = owners.get(path) ?? 'other';
    const block = (region: Span, parsed: ParsedData): DataBlock => {
      const isSkeleton = module.roleOf(path) === 'material' && PLACEHOLDER.test(document.slice(region));
      return {
        ...(parsed.error && { error: parsed.error }),
        // A copy of the tree's root would keep every large file's tree alive.
        get root() {
          return parsed.root;
        },
        document,
        language: LANGUAGES[language],
        region,
        owner,
        isSkeleton,
      };
    };
    if (language !== 'markdown') {
      const whole = block({ start: 0, end: text.length }, document.parsed());
      if (isLargeData(document) && !whole.error) for (const search of SEARCHES) search(whole);
      return [whole];
    }
    const fence = owner === 'agent' ? agentFence(module, document) : undefined;
    const isRule = formatOf(module).ignoresFrontmatter && /^---[ \t]*\n[ \t]*\n/.test(text);
    return [
      ...(frontmatter?.closed && !isRule ? [block(frontmatter, document.parsed())] : []),
      ...(fence?.closed ? [block(fence.content, document.yamlIn(fence))] : []),
    ];
  });
});

export function blocksOwnedBy(owner: BlockOwner): (scope: Scope) => DataBlock[] {
  return (scope) => dataBlocks(scope).filter((block) => block.owner === owner);
}

export function parsedYamlBlocks(scope: Scope): DataBlock[] {
  return dataBlocks(scope).filter(({ language, error }) => language === 'YAML' && !error);
}

/** Says why a block does not parse. One that is past a limit is left to SYN-008. */
export function* parseProblems({ document, language, region, error, isSkeleton }: DataBlock): Iterable<Problem> {
  if (!error || error.pastLimit || isSkeleton) return;
  const cause = language === 'YAML' ? yamlCause(document.text, error) : undefined;
  const hint = language === 'YAML' ? cause?.hint : pastingHint(document.text, error);
  const edits = cause?.edit && quotingRepairs(document.text, region);
  const runsIntoBody = region === document.frontmatter && /\n\n#+ .*\n\n/.test(document.slice(region));
  yield {
    file: document.path,
    span: error,
    message: `Invalid ${language}: ${error.message.replace(/\.$/, '')}.`,
    hint: runsIntoBody ? 'The frontmatter runs on into the body. Is its closing --- missing?' : hint,
    subject: document.slice(lineAround(document.text, error.start)).trim(),
    fix: edits && !runsIntoBody ? { description: 'Quote the value', edits } : undefined,
  };
}

/**
 * Within a skill or a workflow, programs parse only the entry's frontmatter. A model reads the rest and tolerates
 * faults, so those are only warnings.
 */
export function basisOfBlock({ document: { language, path }, owner }: DataBlock, scope: Scope): string | undefined {
  const { module, component } = scope;
  // Cursor reads a rule's frontmatter line by line, and itself writes `globs: *.ts`, which is no YAML.
  if (path.endsWith('.mdc')) return 'read-by-line';
  // Settings and state are parsed by programs.
  const isParsed = ['module', 'state'].includes(owner);
  if (owner === 'template') return 'template';
  if (formatOf(module).isReadByModel && !isParsed) return basisIfReadByModel(scope);
  const isEntry = owner !== 'other' || component.workflows.some(({ entries }) => entries.includes(path));
  const isPart = component.folder !== undefined && !isEntry && !isSkillFileName(baseName(path));
  const isForModel = language === 'markdown' && (isPart || module.roleOf(path) === 'material');
  if (isForModel) return baseName(folderOf(path)) === 'agents' ? 'sub-agent' : 'part';
  const isLoose = component.folder === undefined && owner === 'other' && language === 'yaml';
  return isLoose && !formatOf(module).hasSpecification && !PARSED_FILE.test(path) ? 'loose' : undefined;
}

/** Whether a block's structure is sound, and only the spelling of some values is not. A model reads those right. */
export function onlyValuesAreFaulty({ document, region }: DataBlock): boolean {
  const value = /^([ \t]*(?:- +)*[\w-]+: +|[ \t]*(?:- +)+(?![\w-]+:(?: |$)))(?![|>][-+]?[ \t]*$)\S.*$/gm;
  return !parseYaml(document.slice(region).replace(value, '$1x')).error;
}

function ownersIn({ module, component }: Scope): Map<string | undefined, BlockOwner> {
  const owners = new Map<string | undefined, BlockOwner>([[module.manifest, 'module']]);
  for (const file of v4Sources(module)) {
    if (isV4Template(module, file)) owners.set(file, 'template');
    if (isStateFile(module, file)) owners.set(file, 'state');
  }
  for (const entry of component.workflows.flatMap(({ entries }) => entries)) {
    if (/\.ya?ml$/.test(entry)) owners.set(entry, 'workflow');
  }
  for (const file of component.agents.flatMap((agent) => [agent.file, ...companionFiles(agent)]))
    owners.set(file, 'agent');
  return owners;
}
