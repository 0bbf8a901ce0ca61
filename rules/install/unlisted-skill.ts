import { isShim, unitsOf } from '../../src/formats/skills/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { cellOf, entryOf } from '../../src/syntax/index.js';
import { folderOf, isWithin, plural, relativePath } from '../../src/util/index.js';
import { lines, skillFile } from '../examples.js';
import { documentsOf, fileFor } from '../subjects.js';
import { hasSoundPluginList } from './bad-plugin-list.js';
import { HELP, INSTALLABLE, pluginList } from './examples.js';
import { basisForInstall, customSource } from './subjects.js';

export const unlistedSkill: Rule = defineModuleRule({
  id: 'INS-002',
  name: 'unlisted-skill',
  kind: 'validation',
  severity: 'error',
  summary: "BMAD's installer does not find one of the module's skills.",
  explanation:
    'It installs only the folders that a plugin in `.claude-plugin/marketplace.json` lists. Leaving out a skill ' +
    'that the help catalogue offers is an error, and leaving out another is a warning. Without a plugin list it ' +
    'takes only the skills directly in the folder that it is given. A skill that is missed in that case gets only a ' +
    'note, since the module may have its own installer. So does a module that no plugin lists at all, and a skill ' +
    'that the help does not offer and that lies apart from the listed ones or is named `*-setup`.',
  examples: {
    shared: {
      ...INSTALLABLE,
      'src/book/SKILL.md': skillFile('book', 'Ask for the dates.'),
      'src/module-help.csv': HELP + lines('Trip,book,Book,BH,Books a hotel,,,anytime,,,false,,'),
    },
    failing: pluginList('./src/plan'),
    passing: pluginList('./src/plan', './src/book'),
  },

  subjects: (scope) => customSource(scope).filter((source) => hasSoundPluginList(source, scope)),
  *check({ root, marketplace, units }, scope) {
    const { project, module } = scope;
    const listed = units.flatMap(({ folders }) => folders);
    const names = module.skills
      .filter(({ folder }) => listed.some((place) => isWithin(folder, place)))
      .map(({ name }) => name);
    const unlisted = module.skills.filter(
      ({ name, folder }) => !names.includes(name) && !isShim(project.documents, folder),
    );
    const [unit] = unitsOf(project, module);
    for (const { name, folder, file } of marketplace === undefined ? [] : module.skills) {
      if (!name.startsWith('_') || !listed.includes(folder)) continue;
      const message = `The installer skips a skill whose folder starts with _, so ${name} cannot be called.`;
      yield { file, message, hint: 'Rename it, if it is meant to be a skill.', basis: 'skipped-folder', subject: name };
    }
    if (unlisted.length === 0) return;
    if (marketplace === undefined || !unit) {
      yield {
        file: fileFor(scope, module.root),
        message: `BMAD's installer would not find ${plural(unlisted.length, 'skill')} of ${module.name}, such as ${unlisted[0]?.name}.`,
        hint: 'List the folder of each skill under a plugin in .claude-plugin/marketplace.json.',
        basis: 'no-plugin-list',
        subject: 'skills',
      };
      return;
    }
    const offered = documentsOf(scope, unit.catalogue ? [unit.catalogue] : []).flatMap((help) =>
      help.csv().rows.map((row) => cellOf(help.csv(), row, 'skill')?.value.trim()),
    );
    for (const { name, folder, file } of unlisted) {
      yield {
        file: marketplace,
        span: entryOf(unit.plugin, 'skills')?.keySpan,
        message: `No plugin lists the skill ${name}, so it is not installed${offered.includes(name) ? ', though the help offers it' : ''}.`,
        hint: `Add "./${relativePath(root, folderOf(file))}".`,
        basis: offered.includes(name)
          ? basisForInstall(scope)
          : isSetAside(folder, listed)
            ? 'set-aside'
            : 'not-offered',
        subject: name,
      };
    }
  },
});

/**
 * Whether a skill seems to be left out on purpose. One that was simply forgotten lies beside the listed ones. A setup
 * skill is for those who do not use the installer.
 */
function isSetAside(folder: string, listed: readonly string[]): boolean {
  return /(?:^|\/)_|-setup$/.test(folder) || !listed.some((other) => folderOf(other) === folderOf(folder));
}
