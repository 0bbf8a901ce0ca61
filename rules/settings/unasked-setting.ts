import { formatOf, OFFICIAL_MODULES } from '../../src/formats/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import { moduleSummary } from '../../src/project/index.js';
import type { Document } from '../../src/syntax/index.js';
import { guess } from '../../src/util/index.js';
import { INSTALLABLE, manifestWith, planSaying } from '../install/examples.js';
import { firstUse, skillInstructions, sourcesIn } from './subjects.js';

/** What BMAD 6's core and BMM ask for. BMAD 7 keeps few of them. */
const SETTINGS_OF_BMAD_6 = OFFICIAL_MODULES.flatMap(({ code, settings }) =>
  ['core', 'bmm'].includes(code) ? settings : [],
);

const asking = (key: string) =>
  planSaying(`Run \`uv run "{project-root}/_bmad/scripts/resolve_config.py" -p "{project-root}" --key ${key}\`.`);

const centralKeys = moduleSummary(
  'central keys',
  (project, module) => formatOf(module).settings?.centralOf(project, module) ?? null,
);

export const unaskedSetting: Rule = defineComponentRule({
  id: 'CFG-002',
  name: 'unasked-setting',
  kind: 'validation',
  severity: 'warning',
  summary: 'A skill reads a setting that no install has, since nothing asks for it.',
  explanation:
    '`resolve_config.py` silently leaves out a `--key` that it does not find. BMAD 7 no longer asks for most of ' +
    'BMAD 6’s settings, such as `planning_artifacts` and `user_name`. That is a warning where the setting starts a ' +
    'path, and a note elsewhere. Add a question to the module, or declare a name that users set by hand under ' +
    '`variables` in the configuration.',
  examples: {
    shared: { ...INSTALLABLE, ...manifestWith('currency:', '  prompt: Which currency?', '  default: EUR') },
    failing: asking('modules.trip.money'),
    passing: asking('modules.trip.currency'),
  },

  subjects: skillInstructions,
  *check(documents, scope) {
    const { project, module, config } = scope;
    for (const { file, keys = [] } of sourcesIn(documents)) {
      for (const key of keys) {
        const { paths, sections } = centralKeys(project, module) ?? { paths: [], sections: [] };
        const { text } = key;
        if (!/^[\w.-]+$/.test(text) || Object.hasOwn(config.variables, text.split('.').at(-1) ?? '')) continue;
        const isKnownPlace = sections.some((section) => text.startsWith(`${section}.`));
        const meant = paths.find((path) => path.endsWith(`.${text}`));
        if (paths.some((path) => `${path}.`.startsWith(`${text}.`)) || !(isKnownPlace || meant)) continue;
        yield {
          file,
          span: key,
          message: `No install has ${text}, so the resolver gives nothing for it.`,
          hint: meant ? `Write ${meant}.` : guess(text, paths),
          subject: text,
        };
      }
    }
    if (!formatOf(module).settings?.hasModuleFiles) yield* retired(documents, scope);
  },
});

function* retired(documents: readonly Document[], { project, module, config }: Scope): Iterable<Problem> {
  const paths = centralKeys(project, module)?.paths;
  for (const name of SETTINGS_OF_BMAD_6) {
    if (!paths || paths.some((path) => path.endsWith(`.${name}`)) || Object.hasOwn(config.variables, name)) continue;
    const use = firstUse(documents, name);
    if (!use) continue;
    const folders = documents.flatMap(({ path, text }) => {
      const start = text.indexOf(`{${name}}/`) + 1;
      return start > 0 ? { file: path, start, end: start + name.length } : [];
    });
    const [place = use] = folders;
    yield {
      file: place.file,
      span: place,
      basis: folders.length > 0 ? 'retired-folder' : 'retired-word',
      message: `BMAD 7 does not ask for ${name}, so it has no value.`,
      hint: name.endsWith('_artifacts')
        ? 'Start the path at {output_folder}, or add a question.'
        : 'Reword it, or add a question.',
      cause: `{${name}}`,
      subject: name,
    };
  }
}
