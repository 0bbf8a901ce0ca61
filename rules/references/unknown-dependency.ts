import { OFFICIAL_MODULES } from '../../src/formats/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { dependenciesOf } from '../../src/project/index.js';
import { guess } from '../../src/util/index.js';
import { registryManifest } from './examples.js';

export const unknownDependency: Rule = defineModuleRule({
  id: 'MOD-107',
  name: 'unknown-dependency',
  kind: 'validation',
  severity: 'note',
  registry: 'warning',
  strict: 'warning',
  tags: ['references'],
  summary: '`dependencies` in `module.yaml` names a module that is not in the project.',
  explanation:
    'Outside the registry format a module is often developed apart from those that it needs, so this is only a note there. BMAD’s official modules are taken as known.',
  examples: {
    shared: { 'money/module.yaml': registryManifest('money') },
    failing: { 'trip/module.yaml': registryManifest('trip', 'dependencies: [monye]') },
    passing: { 'trip/module.yaml': registryManifest('trip', 'dependencies: [money]') },
  },
  subjects: ({ project, module }) => dependenciesOf(project, module),
  *check(dependency, { project }) {
    const { file, name, module } = dependency;
    if (module || OFFICIAL_MODULES.some(({ code }) => name === code || name === `bmad-${code}`)) return;
    const hint = guess(
      name,
      project.modules.map((other) => other.name),
    );
    yield { file, span: dependency, message: `There is no module named ${name} in this project.`, hint };
  },
});
