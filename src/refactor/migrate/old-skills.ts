// A skill that was there already may read files of the classic part, which is no longer installed. It gets copies.
import { type Remark, remarkAt, SKILL_ROOT } from '../../formats/index.js';
import { spliceBytes, type TextEdit } from '../../syntax/index.js';
import { isWithin } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { Contents, type Survey } from './contents.js';
import { isDocumentation } from './links.js';
import { editsInSkill, type NewPathOf } from './respell.js';

export interface Supplies {
  /** The old files that were copied. */
  readonly files: string[];
  /** For each path that has to lead to a copy. */
  readonly edits: (TextEdit & { readonly file: string })[];
  readonly remarks: Remark[];
}

/** Makes the copies, so it comes before the old files are moved. */
export function supplyOldSkills(draft: Draft, survey: Survey, now: NewPathOf): Supplies {
  const { project, module, skills, linksIn } = survey;
  const supplies: Supplies = { files: [], edits: [], remarks: [] };
  const isTaken = (path: string): boolean =>
    module.skills.some(({ folder }) => isWithin(path, folder) || isWithin(folder, path)) ||
    skills.some(({ entries }) => entries.some((entry) => isWithin(entry, path)));
  for (const { name, folder } of module.skills) {
    const contents = new Contents(
      { name, folder, home: folder, kind: 'workflow', oldName: name, title: name, description: '', entries: [] },
      survey,
    );
    for (const file of module.sources.filter((each) => isWithin(each, folder) && !isDocumentation(each))) {
      const document = project.documents.get(file);
      if (document?.language !== 'markdown') continue;
      for (const link of linksIn(file).links) {
        if (link.to !== 'file' || isTaken(link.target)) continue;
        if (link.origin?.base !== 'install' && now(link.target) === link.target) continue;
        contents.take(link.target);
        const text = `${SKILL_ROOT}/${contents.placeOf(link.target)}${link.text.endsWith('/') ? '/' : ''}`;
        supplies.edits.push({ file, start: link.start, end: link.end, text });
        supplies.remarks.push(remarkAt(document, link, `${name} now has its own copy of ${link.target}.`));
      }
    }
    contents.close();
    const copies = [...contents.places]
      .filter(([file]) => !isWithin(file, folder))
      .map(([file, inside]) => [file, `${folder}/${inside}`] as const);
    draft.copyAll(new Map(copies));
    for (const [file, copy] of copies) {
      const old = project.documents.get(file);
      const edits = old ? editsInSkill(old, contents, survey, now).edits : [];
      if (old && edits.length > 0) draft.write(copy, spliceBytes(old.bytes, edits));
      supplies.files.push(file);
    }
  }
  return supplies;
}
