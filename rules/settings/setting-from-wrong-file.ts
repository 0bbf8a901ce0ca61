import type { SettingSource } from '../../src/facts/index.js';
import { CORE_VARIABLES, formatOf, isInstalledByBmad, moduleNamed, OFFICIAL_MODULES } from '../../src/formats/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import type { Document } from '../../src/syntax/index.js';
import { INSTALLABLE, manifestWith, planSaying } from '../install/examples.js';
import { setsItselfUp } from '../install/subjects.js';
import { askedSettings, firstUse, type Place, skillInstructions, sourcesIn } from './subjects.js';

type Source = SettingSource & Place;

const reading = (code: string) =>
  planSaying(`Load \`{project-root}/_bmad/${code}/config.yaml\`, and give prices in {currency}.`);

export const settingFromWrongFile: Rule = defineComponentRule({
  id: 'CFG-001',
  name: 'setting-from-wrong-file',
  kind: 'validation',
  severity: 'warning',
  summary: 'A skill takes its settings from a file that never holds them.',
  explanation:
    'BMAD 6 writes a module’s settings to `_bmad/config.toml` and to the module’s own `_bmad/CODE/config.yaml`, which ' +
    'also gets core’s. No other module’s file has them, and `_bmad/config.yaml` exists only if a setup skill writes ' +
    'it. BMAD 7 writes no `config.yaml` at all. The agent then makes a value up. `resolve_config.py` gives the ' +
    'settings of every module, with the user’s overrides.',
  examples: {
    shared: { ...INSTALLABLE, ...manifestWith('currency:', '  prompt: Which currency?', '  default: EUR') },
    failing: reading('core'),
    passing: reading('trip'),
  },

  subjects: (scope) => (isInstalledByBmad(scope.project, scope.module) ? skillInstructions(scope) : []),
  check(documents, scope) {
    const sources = sourcesIn(documents);
    if (sources.length === 0) return [];
    return formatOf(scope.module).settings?.hasModuleFiles
      ? notHeld(sources, documents, scope)
      : unwritten(sources, scope);
  },
});

function* unwritten(sources: readonly Source[], { project, module }: Scope): Iterable<Problem> {
  // A skill that also asks the resolver keeps the old file as a fallback.
  if (sources.some(({ kind }) => kind === 'central')) return;
  const source = sources.find(({ kind, code }) => kind === 'module' && (code === 'core' || code === module.name));
  const path = `_bmad/${source?.code}/config.yaml`;
  if (!source || (module.install && project.files.isFile(`${module.install.folder}/${source.code}/config.yaml`)))
    return;
  yield {
    file: source.file,
    span: source,
    basis: 'unwritten-file',
    message: `BMAD 7 never writes ${path}, so the skill finds no settings there.`,
    hint: `Run resolve_config.py with --key core --key modules.${module.name}.`,
    subject: path,
  };
}

function* notHeld(sources: readonly Source[], documents: readonly Document[], scope: Scope): Iterable<Problem> {
  const { project, module } = scope;
  const own = askedSettings(project, module);
  const isOpen = ({ kind, keys }: Source): boolean =>
    kind === 'unknown' ||
    (kind === 'central' && !keys) ||
    (kind === 'shared' && (module.installed || setsItselfUp(scope)));
  if (!own || sources.some(isOpen)) return;
  const bmm = OFFICIAL_MODULES.find(({ code }) => code === 'bmm')?.settings ?? [];
  for (const name of new Set([...own, ...bmm])) {
    const owner = own.includes(name) ? module.name : 'bmm';
    if (CORE_VARIABLES.includes(name) || sources.some((source) => mayHold(source, owner, name, scope))) continue;
    const use = firstUse(documents, name);
    if (!use || runsScriptThatReadsSettings(scope)) continue;
    const [source] = sources as [Source];
    const read =
      source.keys?.map(({ text }) => `--key ${text}`).join(' ') ?? project.documents.get(source.file)?.slice(source);
    yield {
      file: use.file,
      span: use,
      message: `${name} is a setting of ${owner}, and the skill reads only ${read}, which never holds it.`,
      hint: source.keys ? `Add --key modules.${owner}.` : `Read {project-root}/_bmad/${owner}/config.yaml.`,
      subject: name,
    };
  }
}

function mayHold(
  { kind, code = '', keys = [] }: Source,
  owner: string,
  name: string,
  { project, module }: Scope,
): boolean {
  if (kind !== 'module')
    return keys.some(({ text }) => /[{<$]/.test(text) || `modules.${owner}.${name}.`.startsWith(`${text}.`));
  if (code === 'core') return false;
  const other = moduleNamed(project, module, code);
  return code === owner || ((other && askedSettings(project, other))?.includes(name) ?? true);
}

function runsScriptThatReadsSettings({ project, module, component }: Scope): boolean {
  return project.files
    .below(component.folder ?? module.root)
    .some(
      (file) =>
        /\.(?:py|[cm]?js|sh)$/.test(file) &&
        /config\.(?:ya?ml|toml)|resolve_config/.test(project.documents.get(file)?.text ?? ''),
    );
}
