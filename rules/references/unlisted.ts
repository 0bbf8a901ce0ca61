import { formatOf } from '../../src/formats/index.js';
import type { Problem, Scope } from '../../src/lint/index.js';
import { graphOf, suggestionFor, targetOf } from '../../src/project/index.js';
import { entryOf } from '../../src/syntax/index.js';
import { folderOf, isWithin } from '../../src/util/index.js';

/** In the registry format, a list in `module.yaml` must be complete as well as right. */
export function unlisted({ project, module, component }: Scope, key: 'agents' | 'workflows'): Problem[] {
  const { manifest } = module;
  const list = manifest === undefined ? undefined : entryOf(project.documents.get(manifest)?.data, key);
  if (manifest === undefined || !component.holds(manifest) || !list || !formatOf(module).references.isExhaustive)
    return [];
  const listed = graphOf(project)
    .from(manifest)
    .filter(({ start }) => start >= list.value.start && start < list.value.end)
    .flatMap((reference) => {
      const meant = suggestionFor(project, module, reference);
      return targetOf(reference) ?? meant?.target ?? meant?.text ?? [];
    });
  const isListed = ({ name, file }: { name: string; file: string }): boolean =>
    listed.some(
      (entry) => entry === name || entry === file || (key === 'workflows' && isWithin(entry, folderOf(file))),
    );
  return [...module[key]]
    .filter((component) => !isListed(component))
    .map(({ kind, name }) => ({
      file: manifest,
      span: list.keySpan,
      message: `The ${kind} ${name} is not listed under ${key}.`,
      hint: 'Add it to the list, or remove it from the module.',
      basis: 'unlisted',
    }));
}
