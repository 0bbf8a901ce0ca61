/** Puts the subjects of two states' findings into the same terms. `file` is where the finding's file is afterwards. */
export interface SubjectReading {
  before(subject: string, file: string): string;
  after(subject: string, file: string): string;
}

export const AS_WRITTEN: SubjectReading = { before: (subject) => subject, after: (subject) => subject };

const NAME = /[\p{L}\p{N}_-]+/gu;
const FOLDERS = /[^\s'"`]*\//g;

/**
 * A subject may name a file or folder that was renamed, and a moved file has to spell its paths anew, the broken
 * ones too. So old names are read as the new ones, and in a moved file only the last part of a path counts.
 */
export function acrossRenames(renames: ReadonlyMap<string, string>): SubjectReading {
  const moved = new Set(renames.values());
  const newNames = new Map([...renames].flatMap(([from, to]) => changedNames(from, to)));
  const after = (subject: string, file: string): string => (moved.has(file) ? subject.replace(FOLDERS, '') : subject);
  const renamed = (subject: string): string => subject.replace(NAME, (name) => newNames.get(name) ?? name);
  return { before: (subject, file) => after(renamed(subject), file), after };
}

/** The names that only the old path has, each with the one that takes its place, counting from the end. */
function changedNames(from: string, to: string): [string, string][] {
  const [oldNames, newNames] = [[...(from.match(NAME) ?? [])], [...(to.match(NAME) ?? [])]];
  const arrived = newNames.filter((name) => !oldNames.includes(name));
  return oldNames
    .filter((name) => !newNames.includes(name))
    .reverse()
    .flatMap((name): [string, string][] => {
      const successor = arrived.pop();
      return successor === undefined ? [] : [[name, successor]];
    });
}
