// The files that still tell of the classic module after a migration, such as its README, its tests and its own installer.
import { isHistorical } from '../../facts/index.js';
import { editingOf, SKILL_ROOT } from '../../formats/index.js';
import { isWithin, relativePath, unique } from '../../util/index.js';
import type { Place, SearchContext } from '../operation.js';
import { documentsWith } from '../restructure/search.js';
import type { Survey } from './contents.js';
import { isDocumentation } from './links.js';

const OLD_FILE_OR_FOLDER = /\.agent\.ya?ml|\bworkflow\.yaml|(?:── |['"`])(?:agents|workflows)(?:\/\s|\/?$|\/?['"`])/;

/**
 * The first such line of each file.
 *
 * @param moved The old paths of the files that went into skills. A script may still read one.
 */
export function placesOfOldLayout(
  context: SearchContext,
  { project, module, skills }: Survey,
  moved: readonly string[],
): Place[] {
  const olds = skills.flatMap(({ kind, oldName, entries, home }) => [
    ...[...entries, home ?? []].flat().map((path) => relativePath(module.root, path).replace(/(?:\.agent)?\.\w+$/, '')),
    ...editingOf(module).commands(kind, oldName, module.name),
  ]);
  const shared = moved.flatMap((file) => (module.componentFolderOf(file) ? [] : relativePath(module.root, file)));
  const words = unique([...olds, ...shared]).filter((word) => /[/:]|^bmad-/.test(word));
  // A file keeps its old path inside its skill, so a path that was rewritten ends in the old one.
  const hasOld = (line: string, word: string): boolean =>
    line.includes(word) &&
    !skills.some(({ name }) => line.includes(`${name}/${word}`)) &&
    !line.includes(`${SKILL_ROOT}/${word}`);
  const isAlone = project.modules.length === 1;
  return documentsWith(context, [...words, 'agents', 'workflows', 'agent.yaml', 'workflow.yaml']).flatMap(
    ({ path, text }) => {
      const isCopy = !project.files.isFile(path) && module.skills.some(({ folder }) => isWithin(path, folder));
      const isInSkill = isCopy || skills.some(({ folder }) => isWithin(path, folder));
      const isAnothers = ![module, undefined].includes(project.moduleOf(path));
      if (isAnothers || isHistorical(path) || (isInSkill && !isDocumentation(path))) return [];
      // Words that any classic module has count only where there is no other.
      const isOwn = isAlone || isWithin(path, module.root);
      const lines = text.split('\n');
      const at = lines.findIndex(
        (line) => words.some((word) => hasOld(line, word)) || (isOwn && OLD_FILE_OR_FOLDER.test(line)),
      );
      return at < 0 ? [] : [{ file: path, line: at + 1, column: 1, text: lines[at]?.trim() ?? '' }];
    },
  );
}
