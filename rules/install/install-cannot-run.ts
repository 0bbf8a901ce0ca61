import { CORE_VARIABLES, formatOf, type Install, isUpstream } from '../../src/formats/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { type ComponentFiles, componentsOf } from '../../src/project/index.js';
import {
  type DataNode,
  type Document,
  entriesAt,
  lineAround,
  type MapEntry,
  stringAt,
  toPlain,
} from '../../src/syntax/index.js';
import { groupBy, listOf } from '../../src/util/index.js';
import { APPLICATION } from '../applications/examples.js';
import { install, modulesInstalledWith } from '../applications/subjects.js';
import { lines, skillFile } from '../examples.js';
import { askedSettings, renderedSettings, templatedSettings } from '../settings/subjects.js';
import { documentsOf } from '../subjects.js';

const LAYERS = ['config', 'config.user', 'custom/config', 'custom/config.user'];

interface Value extends MapEntry {
  readonly file: string;
  readonly path: string;
}

const settings = (...more: string[]) => ({ '_bmad/config.toml': lines('[modules.trip]', 'currency = "EUR"', ...more) });

export const installCannotRun: Rule = defineModuleRule({
  id: 'INS-015',
  name: 'install-cannot-run',
  kind: 'validation',
  severity: 'error',
  forOwner: true,
  summary: 'The settings of an install stop its skills from running.',
  explanation:
    'The installer writes the settings and agents of all modules into `_bmad/config.toml`, and reports success even ' +
    'if two of them clash. A repeated agent code makes the file unreadable. A setting that a skill renders must ' +
    'exist, must be text that is not empty, and as `{{.name}}` must be the only one of its name. In BMAD 7, ' +
    'settings of one name must have one value. This is an error ' +
    'although an installer wrote the file, since only you can take a module out or answer its question.',
  examples: {
    shared: {
      ...APPLICATION,
      '.claude/skills/plan/SKILL.md': skillFile(
        'plan',
        'Run `uv run {project-root}/_bmad/scripts/render_skill.py --project-root {project-root} --skill {skill-root}`.',
      ),
      '.claude/skills/plan/workflow.md': lines('# Plan', '', 'Give prices in {{.currency}}.'),
    },
    failing: settings('[modules.shop]', 'currency = "USD"'),
    passing: settings('[modules.shop]', 'shop_currency = "USD"'),
  },

  subjects: install,
  check(place, scope) {
    // BMAD 7 no longer reads the personal layer that BMAD 6 may have left.
    const isRead = (name: string): boolean =>
      name !== 'config.user' || formatOf(scope.module).settings?.hasModuleFiles !== false;
    const layers = documentsOf(
      scope,
      LAYERS.filter(isRead).map((name) => `${place.folder}/${name}.toml`),
    );
    const broken = layers.filter(({ isSound }) => !isSound);
    // SYN-004 already makes an error of a file that the owner wrote.
    if (broken.length > 0) return broken.filter(({ path }) => isUpstream(scope.project, path)).map(unreadable);
    return layers[0]?.path === `${place.folder}/config.toml` ? unrenderable(place, layers, scope) : [];
  },
});

function unreadable(document: Document): Problem {
  const span = lineAround(document.text, document.parsed().error?.start ?? 0);
  const agent = /^\[agents\.(.+)\]$/.exec(document.slice(span))?.[1];
  const isRepeated = agent !== undefined && document.text.indexOf(document.slice(span)) < span.start;
  return {
    file: document.path,
    span,
    message: `${isRepeated ? `The agent ${agent} is listed twice, so this file` : 'This file'} does not parse, and no skill can read its settings.`,
    hint: 'Install again without the module that wrote this line, and tell its author.',
    subject: 'unreadable',
  };
}

function* unrenderable(place: Install, layers: readonly Document[], scope: ModuleScope): Iterable<Problem> {
  const { project, module } = scope;
  const modules = modulesInstalledWith(project, module).filter((other) => other.install?.folder === place.folder);
  const reads = modules
    .flatMap(componentsOf)
    .flatMap((component) => renderedSettings(project, component).map((token) => ({ token, component })));
  const written = layers.flatMap(({ path, data }) => valuesIn(data, path, ''));
  const values = [...new Map(written.map((value) => [value.path, value])).values()];
  const isOverride = ({ file }: Value): boolean => file.startsWith(`${place.folder}/custom/`);
  yield* differing(values, modules.flatMap(componentsOf), place, scope);
  for (const [token, readers] of groupBy(reads, (read) => read.token)) {
    const halts = `the renderer halts ${listOf(readers.flatMap(({ component }) => component.skills.map(({ name }) => name)))}`;
    const key = token.slice(token.lastIndexOf('.') + 1);
    const found = values.filter((value) =>
      token === key ? value.key === key && value.value.type !== 'list' : value.path === token,
    );
    // Personal answers lie in a file that is seldom committed, but each module's `config.yaml` has them too.
    const unseen = modules
      .filter(
        (other) =>
          askedSettings(project, other)?.includes(key) || (other.name === 'core' && CORE_VARIABLES.includes(key)),
      )
      .map(({ name }) => (name === 'core' ? `core.${key}` : `modules.${name}.${key}`))
      .filter(
        (path) =>
          !layers[1]?.path.endsWith(`${place.folder}/config.user.toml`) && !values.some((value) => value.path === path),
      );
    const last = found.at(-1);
    // RND-001 reports a missing or unfit value in a skill that the owner can mend.
    const isOwn = (): boolean =>
      readers.every(({ component }) => component.skills.every(({ file }) => !isUpstream(project, file)));
    if (!last) {
      const isUnknown = CORE_VARIABLES.includes(key) || modules.some((other) => !askedSettings(project, other));
      if (unseen.length > 0 || isUnknown || isOwn() || Object.hasOwn(scope.config.variables, key)) continue;
      const hint = `Install the module that asks for it, or set it in ${place.folder}/custom/config.toml.`;
      yield {
        file: `${place.folder}/config.toml`,
        message: `There is no setting ${token}, so ${halts}.`,
        hint,
        subject: token,
      };
      continue;
    }
    const at = { file: last.file, span: last.keySpan, subject: token };
    const paths =
      token === key ? [...found.map(({ path }) => path), ...unseen.filter((path) => !path.startsWith('core.'))] : [];
    if (paths.length > 1) {
      const hint = isOverride(last)
        ? `Put it in the section that already has it.`
        : 'Install again without one of those modules, and ask its author to rename the setting.';
      yield { ...at, message: `${key} is set twice, as ${listOf(paths)}, so ${halts}.`, hint };
    } else if (!stringAt(last.value)?.trim() && !isOverride(last) && !isOwn()) {
      const hint = `Set it in ${place.folder}/custom/config.toml.`;
      yield { ...at, message: `${key} is empty or is not text, so ${halts}.`, hint };
    }
  }
}

/** BMAD 7's renderer accepts several settings of one name, if they have one value. */
function* differing(
  values: readonly Value[],
  components: readonly ComponentFiles[],
  { folder }: Install,
  { project }: ModuleScope,
): Iterable<Problem> {
  const scalars = values.filter(({ value }) => value.type === 'scalar');
  for (const [key, found] of groupBy(scalars, ({ key }) => key)) {
    const last = found.at(-1);
    if (!last || found.every(({ value }) => toPlain(value) === toPlain(last.value))) continue;
    const readers = components.filter((component) => templatedSettings(project, component).includes(key));
    const skills = readers.flatMap((component) => component.skills.map(({ name }) => name));
    if (skills.length === 0) continue;
    yield {
      file: last.file,
      span: last.keySpan,
      message: `${listOf(found.map(({ path }) => path))} differ, so the renderer halts ${listOf(skills)}.`,
      hint: `Give them one value in ${folder}/custom/config.toml.`,
      subject: key,
    };
  }
}

function valuesIn(node: DataNode | undefined, file: string, prefix: string): Value[] {
  return entriesAt(node).flatMap((entry) =>
    entry.value.type === 'map'
      ? valuesIn(entry.value, file, `${prefix}${entry.key}.`)
      : { ...entry, file, path: prefix + entry.key },
  );
}
