import { CORE_VARIABLES, formatOf, MODULE_SETTINGS, type Module, moduleNamed } from '../formats/index.js';
import { type DataNode, entriesAt, nodeAt } from '../syntax/index.js';
import { joinPath, memoize, memoizeWeak } from '../util/index.js';
import type { Project } from './project.js';
import { moduleSummary } from './summaries.js';

const MANIFEST_KEYS =
  /^(?:code|name|version|description|header|subheader|agents|workflows|dependencies|directories|type)$/;

const namesByModule = memoizeWeak((project: Project) =>
  memoize((module: Module): ReadonlySet<string> | undefined => {
    const own = formatOf(module).references.settingNames?.(project, module) ?? declaredBy(project, module) ?? undefined;
    const core = moduleNamed(project, module, 'core');
    const inherited = (core && declaredBy(project, core)) ?? [];
    return own && new Set([...own, ...inherited, ...CORE_VARIABLES, ...Object.keys(project.settings.variables)]);
  }),
);

/** The keys that a module's `config.yaml` has once it is installed. Undefined when that cannot be known. */
export function configNamesOf(project: Project, module: Module): ReadonlySet<string> | undefined {
  return namesByModule(project)(module);
}

const declaredBy = moduleSummary('settings', ({ documents, files }, module): string[] | null => {
  const file = module.manifest ?? joinPath(module.root, MODULE_SETTINGS);
  const parsed = files.isFile(file) ? documents.get(file)?.parsed() : undefined;
  if (!parsed || parsed.error) return null;
  const keysOf = (node: DataNode | undefined): string[] => entriesAt(node).map(({ key }) => key);
  const grouped = ['settings', 'variables', 'config'].flatMap((key) => keysOf(nodeAt(parsed.root, key)));
  return [...keysOf(parsed.root).filter((key) => module.installed || !MANIFEST_KEYS.test(key)), ...grouped];
});
