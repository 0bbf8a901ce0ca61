import { variableUsesIn } from '../../src/facts/index.js';
import { CENTRAL_SETTINGS } from '../../src/formats/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { componentSummary, componentsOf } from '../../src/project/index.js';
import { entriesAt, nodeAt, toPlain } from '../../src/syntax/index.js';
import { listOf, unique } from '../../src/util/index.js';
import { APPLICATION } from '../applications/examples.js';
import { lines, skillFile } from '../examples.js';
import { instructionsOf, sourcesIn } from '../settings/subjects.js';
import { soundOverrides } from './subjects.js';

const answer = (currency: string) => ({ '_bmad/trip/config.yaml': lines(`currency: ${currency}`) });

/** The modules whose `config.yaml` a skill reads, and the names that it uses. Empty if it reads the overrides too. */
const readsOfModuleFiles = componentSummary('module file reads', (project, component) => {
  const documents = instructionsOf(project, component);
  const sources = sourcesIn(documents);
  const codes = sources.some(({ kind }) => kind === 'central') ? [] : unique(sources.flatMap(({ code }) => code ?? []));
  const names = codes.length === 0 ? [] : documents.flatMap((document) => [...variableUsesIn(document).keys()]);
  return { codes, names: unique(names).sort() };
});

export const unseenOverride: Rule = defineModuleRule({
  id: 'OVR-008',
  name: 'unseen-override',
  kind: 'validation',
  severity: 'warning',
  summary: 'Some skills never see an override of a setting, since they read a module’s `config.yaml`.',
  explanation:
    '`_bmad/custom/config.toml` reaches only the skills that run BMAD’s resolver or renderer. The installer never ' +
    'copies it to `_bmad/CODE/config.yaml`, which the others read, so the two groups of skills use different ' +
    'values. Run the installer again and give the same answer there.',
  examples: {
    shared: {
      ...APPLICATION,
      '_bmad/config.toml': lines('[modules.trip]', 'currency = "EUR"'),
      '_bmad/custom/config.toml': lines('[modules.trip]', 'currency = "CHF"'),
      '.claude/skills/plan/SKILL.md': skillFile(
        'plan',
        'Load `{project-root}/_bmad/trip/config.yaml`, and pay in {currency}.',
      ),
    },
    failing: answer('EUR'),
    passing: answer('CHF'),
  },

  subjects: (scope) => soundOverrides(scope).filter(({ name }) => name === CENTRAL_SETTINGS),
  *check({ install, document }, { project }) {
    const modules = project.modules.filter((module) => module.install?.folder === install.folder);
    const sections = [
      ...entriesAt(document.data).filter(({ key }) => key === 'core'),
      ...entriesAt(document.data, 'modules'),
    ];
    for (const section of sections) {
      for (const { key, keySpan: span, value } of entriesAt(section.value)) {
        const differsIn = (code: string): boolean => {
          const written = nodeAt(project.documents.get(`${install.folder}/${code}/config.yaml`)?.data, key);
          // Each module's file repeats core's settings.
          return (
            (section.key === 'core' || section.key === code) &&
            written !== undefined &&
            meaning(toPlain(written)) !== meaning(toPlain(value))
          );
        };
        const skills = modules
          .flatMap(componentsOf)
          .filter((component) => {
            const { codes, names } = readsOfModuleFiles(project, component);
            return names.includes(key) && codes.some(differsIn);
          })
          .flatMap((component) => component.skills.map(({ name }) => name));
        if (skills.length === 0) continue;
        yield {
          file: document.path,
          span,
          message: `This override of ${key} does not reach ${listOf(skills)}.`,
          hint: `They read a module's config.yaml. Run the installer again, and give the same answer for ${key}.`,
          subject: `${section.key}.${key}`,
        };
      }
    }
  },
});

/** A relative path starts at the project's root either way. */
const meaning = (value: unknown): string => String(value).replace('{project-root}/', '');
