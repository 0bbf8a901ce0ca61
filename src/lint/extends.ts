// Finds the files that a configuration extends. They are data in the project or in a package, and nothing is run.
import { type DataNode, itemsAt, mistakeAt, mistakesError, nodeAt, stringAt } from '../syntax/index.js';
import { folderOf, foldersAround, joinPath, leavesRoot, loopPath } from '../util/index.js';
import { CONFIG_FILE } from './config.js';

/** The text of a file, by its path in the project. Undefined when there is none. */
export type ReadText = (path: string) => string | undefined;

export interface ConfigFile {
  /** Its path in the project, or what the user called it if it lies outside. */
  readonly name: string;
  /** The folder that its `extends` start at. */
  readonly folder: string;
  readonly text: string;
  readonly root: DataNode | undefined;
}

const MAX_FILES = 50;
const PACKAGE = /^(?:@[\w.-]+\/)?\w[\w.-]*$/;

export function isInPackage(path: string): boolean {
  return /(?:^|\/)node_modules\//.test(path);
}

/** A file and all that it extends, each once, with the one that yields to all others first. */
export function withExtended(
  own: ConfigFile,
  read: ReadText,
  parse: (name: string, text: string) => DataNode | undefined,
): ConfigFile[] {
  const done = new Map<string, ConfigFile>();
  const visit = (file: ConfigFile, chain: readonly string[]): void => {
    const given = nodeAt(file.root, 'extends');
    for (const node of given?.type === 'scalar' ? [given] : itemsAt(given)) {
      const written = stringAt(node) ?? '';
      const refuse = (message: string, hint: string): Error =>
        mistakesError(file.name, file.text, [mistakeAt(node, message, hint)]);
      if (/^(?:[a-z]+:|[/\\~])/i.test(written) || leavesRoot(joinPath(file.folder, written)))
        throw refuse(
          `${written} is outside the project.`,
          'Copy the file into the project, or install it as a package.',
        );
      const name = placesOf(written, file.folder).find((path) => read(path) !== undefined);
      if (name === undefined) {
        const hint = `Check that git has the file${written.startsWith('.') ? '' : ', or install the package'}.`;
        throw refuse(`There is no configuration ${written} to extend.`, hint);
      }
      if (!/\.(?:ya?ml|json)$/.test(name))
        throw refuse(`${written} is not YAML.`, 'Name a .yaml file. Code is never run.');
      if (chain.includes(name)) {
        const loop = loopPath(chain.slice(chain.indexOf(name)));
        throw refuse(`The configurations extend each other: ${loop}.`, 'Remove one of those extends.');
      }
      if (done.has(name)) continue;
      if (done.size + chain.length >= MAX_FILES)
        throw refuse(`A configuration can have at most ${MAX_FILES} files.`, 'Join some of them.');
      const text = read(name) ?? '';
      visit({ name, folder: folderOf(name), text, root: parse(name, text) }, [...chain, name]);
    }
    done.set(file.name, file);
  };
  visit(own, [own.name]);
  return [...done.values()];
}

/** A path from the extending file comes first. Then packages are looked for as Node does, up to the project's root. */
function placesOf(written: string, folder: string): string[] {
  const beside = joinPath(folder, written);
  if (/^\.\.?\//.test(written)) return [beside];
  const inPackage = PACKAGE.test(written) ? `${written}/${CONFIG_FILE}` : written;
  return [beside, ...[folder, ...foldersAround(folder)].map((path) => joinPath(path, `node_modules/${inPackage}`))];
}
