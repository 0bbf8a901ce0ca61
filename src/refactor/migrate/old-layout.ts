// The files that still tell of the classic module after a migration, such as its README, its tests and its own installer.
import { isHistorical } from '../../facts/index.js';
import { editingOf } from '../../formats/index.js';
import { isWithin, relativePath, unique } from '../../util/index.js';
import type { Place, SearchContext } from '../operation.js';
import { documentsWith } from '../restructure/search.js';
import type { Survey } from './contents.js';
import { isDocumentation } from './links.js';

const OLD_FILE_OR_FOLDER = /\.agent\.ya?ml|\bworkflow\.yaml|(?:── |['"`])(?:agents|workflows)(?:\/\s|\/?$|\/?['"`])/;

/** The first such line of each file. */
export function placesOfOldLayout(context: SearchContext, { project, module, skills }: Survey): Place[] {
  const olds = skills.flatMap(({ kind, oldName, entries, home }) => [
    ...[...entries, home ?? []].flat().map((path) => relativePath(module.root, path).replace(/(?:\.agent)?\.\w+$/, '')),
    ...editingOf(module).commands(kind, oldName, module.name),
  ]);
  const words = unique(olds).filter((word) => /[/:]|^bmad-/.test(word));
  const isAlone = project.modules.length === 1;
  return documentsWith(context, [...words, 'agents', 'workflows', 'agent.yaml', 'workflow.yaml']).flatMap(
    ({ path, text }) => {
      const isInSkill = skills.some(({ folder }) => isWithin(path, folder));
      const isAnothers = ![module, undefined].includes(project.moduleOf(path));
      if (isAnothers || isHistorical(path) || (isInSkill && !isDocumentation(path))) return [];
      // Words that any classic module has count only where there is no other.
      const isOwn = isAlone || isWithin(path, module.root);
      const lines = text.split('\n');
      const at = lines.findIndex(
        (line) => words.some((word) => line.includes(word)) || (isOwn && OLD_FILE_OR_FOLDER.test(line)),
      );
      return at < 0 ? [] : [{ file: path, line: at + 1, column: 1, text: lines[at]?.trim() ?? '' }];
    },
  );
}
