import { isBinding } from '../../src/facts/index.js';
import { mayBeInstalled, type Override, skillFoldersOf } from '../../src/formats/index.js';
import { defineModuleRule, type Problem, type Rule } from '../../src/lint/index.js';
import { graphOf, type Project } from '../../src/project/index.js';
import { type ScalarNode, walkData } from '../../src/syntax/index.js';
import { guess, joinPath } from '../../src/util/index.js';
import { CUSTOMIZABLE, planOverride } from '../applications/examples.js';
import { missingProjectFile } from '../applications/project-files.js';
import { lines } from '../examples.js';
import { isBroken } from '../references/broken.js';
import { skillOverrides } from './subjects.js';

const FILE_VALUE = /^file:\s*(\S.*?)(?:\s+[—–(-].*)?$/;
const TEMPLATE_KEY = /template|checklist|guide/;
/** A name with a colon is a plugin's skill, which lies outside the project. */
const SKILL_VALUE = /^skill:\s*([\w-]+)(?:\s|$)/;

export const missingOverrideTarget: Rule = defineModuleRule({
  id: 'OVR-005',
  name: 'missing-override-target',
  kind: 'validation',
  severity: 'warning',
  regression: 'error',
  summary: 'A file or a skill that an override names does not exist.',
  explanation:
    'The rule checks values that start with `file:` or `skill:`, and the paths of templates, checklists and guides. ' +
    'If the file’s folder is missing too, it is only a note, since git may ignore that folder. Patterns with `*` ' +
    'are not checked. It is an error when a change removes the target. A menu item’s `skill` is checked by REF-002.',
  examples: {
    shared: { ...CUSTOMIZABLE, 'docs/budget.md': lines('# Budget') },
    failing: planOverride('[workflow]', 'persistent_facts = ["file:{project-root}/docs/budgets.md"]'),
    passing: planOverride('[workflow]', 'persistent_facts = ["file:{project-root}/docs/budget.md"]'),
  },
  subjects: skillOverrides,
  check(override, { project }) {
    const { path, data } = override.document;
    const reportedElsewhere = graphOf(project).from(path).filter(isBinding).filter(isBroken);
    const problems: Problem[] = [];
    walkData(data, (node, keys) => {
      if (node.type !== 'scalar' || reportedElsewhere.some(({ start }) => node.start <= start && start < node.end))
        return;
      problems.push(
        ...missingFile(project, override, node, String(keys.at(-1))),
        ...missingSkill(project, override, node),
      );
    });
    return problems;
  },
});

function missingFile(project: Project, override: Override, node: ScalarNode, key: string): Iterable<Problem> {
  const { install, skillFolder, document } = override;
  const text = String(node.value).trim();
  const isPath = TEMPLATE_KEY.test(key) && !/output/.test(key) && /^\S+\/\S+\.\w+$/.test(text);
  const written = FILE_VALUE.exec(text)?.[1] ?? (isPath ? text : undefined);
  if (written === undefined || /^(?:[/~]|\w+:)/.test(written)) return [];
  const [, base, rest = ''] = /^(?:\{(project|skill)-root\}\/)?(.*)/.exec(written) ?? [];
  const [inProject, inSkill] = [install.projectRoot, skillFolder ?? ''].map((folder) => joinPath(folder, rest)) as [
    string,
    string,
  ];
  // A bare path is tried in the skill's folder too.
  if (base !== 'project' && (skillFolder === undefined || project.files.exists(inSkill))) return [];
  return missingProjectFile(project, document.path, node, base === 'skill' ? inSkill : inProject);
}

function* missingSkill(project: Project, { install, document }: Override, node: ScalarNode): Iterable<Problem> {
  const name = SKILL_VALUE.exec(String(node.value))?.[1];
  if (name === undefined || mayBeInstalled(project, install, name)) return;
  const hint = guess(name, skillFoldersOf(project)(install).keys());
  yield {
    file: document.path,
    span: node,
    message: `There is no skill named ${name}.`,
    hint: hint ?? 'If a plugin or a home folder provides it, suppress this finding.',
  };
}
