import { listedSkills, type Module, pluginsAt, type Skill } from '../../src/formats/index.js';
import { marketplaceOf } from '../../src/formats/skills/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import { moduleSummary, type Project } from '../../src/project/index.js';
import { contentSpan, type Document, nodeAt, parseYaml, stringAt } from '../../src/syntax/index.js';
import { groupBy, isWithin, joinPath, memoizeWeak } from '../../src/util/index.js';
import { skillFile, TRIP_MODULE } from '../examples.js';
import { basisForName, differsFromFolder, KEBAB_CASE, soundSkills } from './skill-files.js';

export const skillNameMismatch: Rule = defineComponentRule({
  id: 'SKL-002',
  name: 'skill-name-mismatch',
  kind: 'validation',
  severity: 'error',
  summary: "A skill's name differs from its folder or its manifest, or two skills share it.",
  explanation:
    "BMAD's installer skips a skill whose `name` is not its folder's, and `--fix` sets the name to match unless " +
    'other files use that name. Skills of all modules are installed side by side, so if two have the same name, ' +
    'one overwrites the other. Where there is no `module.yaml`, both are notes, except that a skill which ' +
    "declares another's name gets a warning. In a module with no plugin list, a title of several words is a note, " +
    "and so is a name that differs as most of the module's do.",
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/plan/SKILL.md': skillFile('plan-trip', 'Ask where to.') },
    passing: { 'src/plan/SKILL.md': skillFile('plan', 'Ask where to.') },
  },

  subjects: soundSkills,
  *check({ skill, document }, scope) {
    const { project, module } = scope;
    const manifestFile = joinPath(skill.folder, 'bmad-skill-manifest.yaml');
    const manifest = project.files.isFile(manifestFile) ? project.documents.get(manifestFile) : undefined;
    // Up to 6.2 the installer renamed a folder as it copied it, and only the skill that its manifest lists is live.
    const listed = module.install && listedSkills(project)(module.install).get(stringAt(document.data, 'name') ?? '');
    if (listed !== undefined && isWithin(skill.folder, module.root)) return;
    // A title is no slip of the pen. It was written for a tool that shows the name, or an installer that ignored it.
    const isTitle = /\S \S/.test(stringAt(document.data, 'name') ?? '');
    const isMeant = (): boolean => !marketplaceOf(project, module) && (isTitle || namesOtherwise(project, module));
    const basisOf = (): string | undefined => basisForName(scope) ?? (isMeant() ? 'label' : undefined);
    const withSafeFix = (problem: Problem): Problem =>
      isCalledElsewhere(scope, skill, stringAt(document.data, 'name')) ? { ...problem, fix: undefined } : problem;
    for (const problem of mismatch(skill, document, ['name'])) yield { ...withSafeFix(problem), basis: basisOf() };
    // A manifest's `name` is only what the roster calls an agent. No installer skips the skill for it.
    const hasWrongId = differsFromFolder(skill, stringAt(manifest?.data, 'canonicalId') ?? skill.name);
    for (const problem of manifest?.isSound ? mismatch(skill, manifest, ['name', 'canonicalId']) : [])
      yield hasWrongId ? withSafeFix(problem) : { ...problem, basis: 'roster-name', fix: undefined };
    const original = namesakeOf(scope, skill, stringAt(document.data, 'name'));
    if (!original) return;
    yield {
      file: skill.file,
      span: nodeAt(document.data, 'name'),
      message: `The skill in ${original.folder} is also called ${original.name}.`,
      hint: 'Rename one of them.',
      subject: 'shared name',
      // A pack may keep a copy of a skill for each host, and no host loads both.
      basis: module.manifest !== undefined ? undefined : original.name === skill.name ? 'second-copy' : 'copied-name',
    };
  },
});

/** Whether most skills differ from their folders. Then BMAD's installer, which would skip them all, is not in use. */
const namesOtherwise = moduleSummary('names otherwise', ({ documents }, { skills }) => {
  const differing = skills.filter((skill) =>
    differsFromFolder(skill, stringAt(documents.get(skill.file)?.data, 'name') ?? skill.name),
  );
  return differing.length > 2 && 2 * differing.length > skills.length;
});

/** An earlier skill whose folder has the same name, or the skill whose name this one kept when it was copied. */
function namesakeOf({ project, module }: Scope, skill: Skill, declared: string | undefined): Skill | undefined {
  // The host puts a plugin's name before those of its skills. BMAD's installer does not.
  const pluginOf = ({ folder }: Skill) =>
    module.manifest === undefined ? pluginsAt(module.plugins ?? [], folder)[0]?.root : undefined;
  const firstCalled = (name: string): Skill | undefined =>
    skillsByName(project)(module)
      .get(name)
      ?.find((other) => pluginOf(other) === pluginOf(skill));
  const first = firstCalled(skill.name);
  if (first && first.file !== skill.file) return first;
  // Where BMAD installs the skill, the mismatch with its folder is an error already.
  if (declared === undefined || declared === skill.name || module.manifest !== undefined) return undefined;
  const original = firstCalled(declared);
  return original && stringAt(project.documents.get(original.file)?.data, 'name') === declared ? original : undefined;
}

/** If other files call the skill by the name that it declares, then it may be the folder that is wrong. */
function isCalledElsewhere({ project, module }: Scope, skill: Skill, name: string | undefined): boolean {
  if (name === undefined || !name.includes('-') || !differsFromFolder(skill, name)) return false;
  if (module.skills.some((other) => other.name === name)) return false;
  const callsIt = (text = ''): boolean => text.includes(name) && text.split(/[^\w-]+/).includes(name);
  return module.sources.some((file) => !isWithin(file, skill.folder) && callsIt(project.documents.get(file)?.text));
}

function* mismatch(skill: Skill, document: Document, keys: readonly string[]): Iterable<Problem> {
  const wrong = keys.flatMap((key) => {
    const node = nodeAt(document.data, key);
    const name = stringAt(node);
    return node?.type === 'scalar' && name?.trim() && differsFromFolder(skill, name) ? [node] : [];
  });
  if (!wrong[0]) return;
  // A folder called 2024 or null would not be read back as text.
  const isSafe = KEBAB_CASE.test(skill.name) && stringAt(parseYaml(skill.name).root) === skill.name;
  const edits = wrong.map((node) => ({ ...contentSpan(node), text: skill.name }));
  yield {
    file: document.path,
    span: wrong[0],
    message: `The name ${wrong[0].value} differs from the skill's folder, ${skill.name}.`,
    hint: 'Change the name, or rename the folder.',
    fix:
      isSafe && wrong.every(({ style }) => style !== 'block')
        ? { description: "Use the folder's name", edits }
        : undefined,
  };
}

/** The skills of each name among the modules that would be installed together with this one. */
const skillsByName = memoizeWeak((project: Project) =>
  memoizeWeak((module: Module): Map<string, Skill[]> => {
    // Two versions of one module may lie side by side, and one may give its code as its `name`.
    const codeOf = ({ manifest = '', name }: Module): string => {
      const data = project.documents.get(manifest)?.data;
      return stringAt(data, 'code') ?? stringAt(data, 'name') ?? name;
    };
    const isNeighbour = (other: Module): boolean =>
      isSource(other) && isSource(module) && codeOf(other) !== codeOf(module);
    const skills = project.modules
      .filter((other) => other === module || isNeighbour(other))
      .flatMap((other) => other.skills);
    return groupBy(skills, ({ name }) => name);
  }),
);

/** A module in a tool's folder was put there by an install, along with copies of the project's own skills. */
function isSource({ manifest, root }: Module): boolean {
  return manifest !== undefined && !/(?:^|\/)\./.test(root);
}
