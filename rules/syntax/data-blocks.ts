import { agentFence, companionFiles, formatOf, isSkillFileName } from '../../src/formats/index.js';
import { isStateFile, isV4Template, v4Sources } from '../../src/formats/v4/index.js';
import type { Problem, Scope } from '../../src/lint/index.js';
import {
  type Document,
  isLargeData,
  lineAround,
  type ParsedData,
  pastingHint,
  quotingRepairs,
  type Span,
  yamlCause,
} from '../../src/syntax/index.js';
import { baseName, memoizeWeak } from '../../src/util/index.js';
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
  // Settings, state and the checkpoints of a template are parsed by programs.
  const isParsed = ['module', 'state', 'template'].includes(owner);
  if (formatOf(module).isReadByModel && !isParsed) return basisIfReadByModel(scope);
  const isEntry = owner !== 'other' || component.workflows.some(({ entries }) => entries.includes(path));
  const isPart = component.folder !== undefined && !isEntry && !isSkillFileName(baseName(path));
  const isForModel = language === 'markdown' && (isPart || module.roleOf(path) === 'material');
  return isForModel ? 'part' : undefined;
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
