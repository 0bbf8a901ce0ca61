// Maps the paths of a classic install to their replacements in an install that has only skills.
import { type Document, entryOf, nodeAt, type Span, scanTags } from '../../syntax/index.js';
import { baseName, folderOf, stemOf } from '../../util/index.js';
import { OFFICIAL_MODULES } from '../official.js';
import { standardHandlerLines } from './ported-boilerplate.js';
import { entrySpan } from './ported-workflow.js';

/** Matches a path into the install folder, up to any placeholder. It captures the module's code and the rest. */
export const INSTALLED_PATH: RegExp =
  /(?<![\w./}-])(?:(?:\{\{?project[-_]root\}\}?|\.)\/)?(?:[_.]?bmad|\{_?bmad(?:_folder)?\})\/([\w-]+)((?:\/[\p{L}\p{N}_.@+-]*[\p{L}\p{N}_])*)/gu;

/** The core skills that took the place of a task or a workflow with another name. */
const SUCCESSORS: Readonly<Record<string, string>> = {
  'adv-elicit': 'bmad-advanced-elicitation',
  'editorial-review-prose': 'bmad-review',
  'editorial-review-structure': 'bmad-review',
  'review-adversarial-general': 'bmad-review',
  'review-edge-case-hunter': 'bmad-review',
};
const CORE_KEPT = ['advanced-elicitation', 'brainstorming', 'help', 'party-mode'];

/** The task that ran `workflow.yaml`, and the one that went through a checklist. */
export function isEngine(code: string, inside: string): boolean {
  return code === 'core' && /^tasks\/(?:validate-)?workflow\.(?:xml|md)$/.test(inside);
}

/** The skill of one of BMAD's own modules that a path leads to, if it leads to a workflow, a task or an agent. */
export function officialSkillAt(code: string, inside: string): string | undefined {
  const isEntry = /\/workflow\.\w+$/.test(inside);
  if (!isEntry && !/^(?:(?:tasks|agents)\/[^/]+|workflows\/[^.]+|workflows\/.*\/workflow-[^/]+)$/.test(inside))
    return undefined;
  const name = isEntry ? baseName(folderOf(inside)) : stemOf(inside).replace(/^workflow-|\.agent$/g, '');
  if (code === 'core')
    return CORE_KEPT.includes(name) ? `bmad-${name}` : Object.hasOwn(SUCCESSORS, name) ? SUCCESSORS[name] : undefined;
  const wanted = inside.startsWith('agents/') ? `agent-${name}` : name;
  const skills = OFFICIAL_MODULES.find((module) => module.code === (code === 'bmgd' ? 'gds' : code))?.skills;
  return skills?.find((skill) => skill.replace(/^(?:bmad-cis|bmad-testarch|bmad|gds)-/, '') === wanted);
}

/** The line that gives a workflow its own folder, in YAML or in a Markdown list. It captures the path. */
export const OWN_FOLDER_LINE: RegExp = /^(?:- `)?installed_path`? ?[:=] *["'`]?([^\s"'`]+)["'`]?[ \t]*(?:\n|$)/dgm;

/** The classic installer's lists of components. */
export function isRetiredManifest(code: string, inside: string): boolean {
  return /^_c(?:onfig|fg)$/.test(code) && /^(?:agent|workflow|task|tool)-manifest\.csv$/.test(inside);
}

/**
 * The parts of a file whose paths no skill will follow: what only the installer and the web bundler read, and the
 * compiler's own lines in an agent's menu handlers.
 */
export function installerSpans(document: Document): Span[] {
  const bundle = document.language === 'yaml' ? entryOf(document.data, 'web_bundle') : undefined;
  const labels = scanTags(document.text, 'agent').flatMap(({ attributes }) => attributes.get('id') ?? []);
  return [
    ...(bundle ? [entrySpan(document, bundle)] : []),
    ...labels,
    ...standardHandlerLines(document),
    ...[nodeAt(document.data, 'agent', 'metadata', 'id') ?? []].flat(),
  ];
}
