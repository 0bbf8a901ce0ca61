import {
  MADE_UP_SKILL,
  type NameCandidate,
  nameCandidatesIn,
  SKILL_AFTER,
  wordingAround,
} from '../../src/facts/index.js';
import { modulesAround, namesProvidedBy, pluginsIn } from '../../src/formats/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { resolveName, skillNamesOf } from '../../src/project/index.js';
import { type Document, spanAt } from '../../src/syntax/index.js';
import { guess, suggest } from '../../src/util/index.js';
import { lines, skillFile } from '../examples.js';
import { documentsOf } from '../subjects.js';
import { instructedFolder, instructionFiles } from './instructions.js';

export const unknownSkillInInstructions: Rule = defineModuleRule({
  id: 'APP-006',
  name: 'unknown-skill-in-instructions',
  kind: 'validation',
  severity: 'warning',
  summary: 'The project’s instructions for agents, or one of its slash commands, call a skill that does not exist.',
  explanation:
    'A name counts if it follows the name of one of the project’s plugins and a colon, which is a note. It is a warning if it starts ' +
    'as a module’s own skills do, and is written as `/name`, as `skill:name`, or in code before the word “skill”. ' +
    'In a code fence it is a note. APP-004 lists the files that are read.',
  examples: {
    shared: {
      'src/module.yaml': lines('code: trip', 'name: Trips', 'description: Plans journeys by rail'),
      'src/trip-plan/SKILL.md': skillFile('trip-plan', 'Ask where to.'),
    },
    failing: { 'AGENTS.md': lines('Start each journey with `/trip-planner`.') },
    passing: { 'AGENTS.md': lines('Start each journey with `/trip-plan`.') },
  },
  subjects: instructedFolder,
  check: (root, scope) =>
    documentsOf(scope, instructionFiles(scope.project, root)).flatMap((document) => unknownCalls(document, scope)),
});

export function unknownCalls(document: Document, scope: Pick<ModuleScope, 'project' | 'module'>): Problem[] {
  return nameCandidatesIn(document).flatMap((candidate) => {
    const { text, form } = candidate;
    const isCall =
      form === 'slash' ||
      form === 'prefixed' ||
      (form === 'code' && SKILL_AFTER.test(wordingAround(document.text, candidate).after));
    const verdict =
      form === 'qualified' ? judgeInPlugin(candidate, scope) : isCall ? judgeSkill(document, text, scope) : undefined;
    if (!verdict) return [];
    const basis = spanAt(document.outline().fences, candidate.start) ? 'in-fence' : verdict.basis;
    return [{ file: document.path, span: candidate, cause: text, ...verdict, basis }];
  });
}

type Verdict = Pick<Problem, 'message' | 'hint' | 'basis'> | undefined;

function judgeInPlugin({ text, qualifier = '' }: NameCandidate, { project }: Pick<ModuleScope, 'project'>): Verdict {
  const plugins = pluginsIn(project).filter(({ names }) => names.includes(qualifier));
  const provided = plugins.flatMap((plugin) => [...namesProvidedBy(project, plugin)]);
  if (provided.length === 0 || provided.includes(text) || MADE_UP_SKILL.test(text)) return undefined;
  const message = `The plugin ${qualifier} has no skill, command or agent called ${text}.`;
  return { message, hint: guess(text, provided), basis: text.includes('-') ? 'in-plugin' : 'one-word' };
}

function judgeSkill(document: Document, text: string, scope: Pick<ModuleScope, 'project' | 'module'>): Verdict {
  const { project } = scope;
  const module = modulesAround(project, scope.module).find(
    (each) => each.skills.length > 0 && skillNamesOf(project, each).hasOwnPrefix(text),
  );
  // In "the `git-plugin` skills", the name is that of the plugin that holds them.
  if (!module || pluginsIn(project).some(({ names }) => names.includes(text))) return undefined;
  const names = skillNamesOf(project, module);
  const { status } = resolveName({ project, module, document }, { text, names: 'skill', field: undefined });
  // A project may keep more skills in a tool's folder, where they belong to no module.
  const isElsewhere = project.files.named('SKILL.md').some((file) => file.endsWith(`/${text}/SKILL.md`));
  if (status !== 'missing' || isElsewhere || names.namesSomethingElse(text)) return undefined;
  const near = names.nearMiss(text);
  return { message: `There is no skill named ${text}.`, hint: suggest(near) };
}
