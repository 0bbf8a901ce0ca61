// The skills that a module can call, and the names that the module is expected to provide itself.
import {
  type Module,
  modulesAround,
  OFFICIAL_MODULES,
  OFFICIAL_SKILLS,
  type OfficialModule,
} from '../formats/index.js';
import { stringAt } from '../syntax/index.js';
import { baseName, folderOf, groupBy, isTypo, lazy, memoize, memoizeWeak, stemOf, unique } from '../util/index.js';
import type { Project } from './project.js';
import { moduleSummary } from './summaries.js';

export interface SkillNames {
  /** The project's skills and BMAD's official ones. */
  readonly known: ReadonlySet<string>;
  /** Whether the project holds an official module's skills, so that one which it lacks is really missing. */
  holds(official: OfficialModule): boolean;
  /** Whether a name starts as the module's own skills do. */
  hasOwnPrefix(name: string): boolean;
  /** Whether the module's skills start with some common word, so that a name without it is not one of them. */
  readonly isPrefixed: boolean;
  /** Whether the module ships in a plugin of this name. */
  isOwnPlugin(name: string): boolean;
  /** The known skill that an unknown name is a typo for. */
  nearMiss(name: string): string | undefined;
  /** Whether a skill has this name in its frontmatter, where a host goes by that and not by the folder. */
  isDeclared(name: string): boolean;
  /** Whether a module, an agent, a workflow, a command, a program or some file has this name. */
  namesSomethingElse(name: string): boolean;
}

const OFFICIAL_PREFIX = /^(?:bmad|gds|wds|tea)-/;

/** `trip-` for `trip-plan`. Many modules start their names with `bmad-`, and then the next word tells them apart. */
const prefixOf = (name: string): string | undefined => /^(?:bmad-[^-]+|(?!bmad-)[^-]+)-/.exec(name)?.[0];

/** Whether a name looks like that of an official skill, or of a module that imitates them. */
export const hasOfficialPrefix = (name: string): boolean => OFFICIAL_PREFIX.test(name);

export function skillNamesOf(project: Project, module: Module): SkillNames {
  return namesByModule(project)(module);
}

const skillsOf = moduleSummary('skills', (_, { skills }) => skills.map(({ name }) => name));

const declaredNames = moduleSummary('declared names', ({ documents }, { skills }) =>
  skills.flatMap(({ file }) => stringAt(documents.get(file)?.data, 'name') ?? []),
);

const namesByModule = memoizeWeak((project: Project) =>
  memoizeWeak((module: Module): SkillNames => {
    const modules = modulesAround(project, module);
    const known = new Set([...modules.flatMap((other) => skillsOf(project, other)), ...OFFICIAL_SKILLS.keys()]);
    const holds = memoize((official: OfficialModule) =>
      modules.some(
        (other) => other.installed === module.installed && isSourceOf(other, skillsOf(project, other), official),
      ),
    );
    const common = [...groupBy(module.skills, ({ name }) => prefixOf(name))].flatMap(([prefix, skills]) =>
      prefix !== undefined && skills.length > 1 && 2 * skills.length >= module.skills.length ? [prefix] : [],
    );
    const isOfficial = OFFICIAL_MODULES.slice(0, 2).some(holds);
    const byCode = [`${module.name}-`, `bmad-${module.name}-`].filter((prefix) =>
      module.skills.some(({ name }) => name.startsWith(prefix)),
    );
    const prefixes = unique([...common, ...byCode, ...(isOfficial ? ['bmad-'] : [])]);
    const others = lazy(
      () =>
        new Set([
          ...modules.flatMap((other) => otherNamesIn(project, other)),
          ...OFFICIAL_MODULES.flatMap(({ agents }) => agents),
        ]),
    );
    return {
      known,
      holds,
      hasOwnPrefix: (name) => prefixes.some((prefix) => name.startsWith(prefix)),
      isPrefixed: prefixes.length > 0 || module.skills.some(({ name }) => name.startsWith('bmad-')),
      isOwnPlugin: (name) => module.plugins?.some(({ names }) => names.includes(name)) ?? false,
      nearMiss: memoize((name: string) => [...known].find((skill) => isTypo(name, skill))),
      isDeclared: (name) => module.manifest === undefined && declaredNames(project, module).includes(name),
      namesSomethingElse: (name) =>
        others().has(name) ||
        ['md', 'yaml', 'py', 'sh', 'js', 'ts'].some((type) => project.files.named(`${name}.${type}`).length > 0) ||
        isProgram(project, name),
    };
  }),
);

/** A collection with no manifest is an official module if at least half of its skills are that module's. */
function isSourceOf({ name, manifest }: Module, skills: readonly string[], official: OfficialModule): boolean {
  const shared = skills.filter((skill) => OFFICIAL_SKILLS.get(skill) === official).length;
  return name === official.code ? shared > 0 : manifest === undefined && shared > 1 && 2 * shared >= skills.length;
}

/** Whether one of the project's Python or npm packages installs a program of this name. */
function isProgram({ files, documents }: Project, name: string): boolean {
  const declares = (manifest: string, ...keys: string[]): boolean =>
    files.named(manifest).some((file) => stringAt(documents.get(file)?.data, ...keys, name) !== undefined);
  return declares('pyproject.toml', 'project', 'scripts') || declares('package.json', 'bin');
}

/** From paths alone. The classic installer makes a command of each agent and workflow. */
const otherNamesIn = moduleSummary('other names', (_, { name: code, root, files }) => {
  const folders = unique(files.map(folderOf)).map(baseName);
  const agents = files.filter((file) => file.includes('agents/')).map((file) => stemOf(file).replace(/\.agent$/, ''));
  const workflows = files
    .filter((file) => baseName(file).startsWith('workflow.'))
    .map((file) => baseName(folderOf(file)));
  const names = [
    ...[code, `bmad-${code}`, baseName(root), ...folders, ...agents],
    ...agents.flatMap((agent) => [`bmad-agent-${code}-${agent}`, `bmad-agent-${agent}`]),
    ...workflows.map((workflow) => `bmad-${code}-${workflow}`),
  ];
  return unique(names).sort();
});
