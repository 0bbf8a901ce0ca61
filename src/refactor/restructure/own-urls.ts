// A README often links to the files of its own repository by their address on the web.

import { isReadme, MARKETPLACE, MODULE_FILE, PLUGIN_MANIFEST } from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { itemsAt, stringAt } from '../../syntax/index.js';
import { baseName, memoizeWeak, unique } from '../../util/index.js';
import { mustNotChange } from './follow-paths.js';
import type { Rewrite } from './rewrite.js';

/** The host and the owner, the repository, the branch or tag, and the path. */
const FILE_URL =
  /\bhttps?:\/\/(?:raw\.githubusercontent\.com\/([\w.-]+)\/([\w.-]+)(?:\/refs\/heads)?|[\w.-]+\/([\w.-]+)\/([\w.-]+)(?:\/-)?\/(?:blob|tree|raw|edit))\/([\w.-]+)\/([\w./%-]*\w)/g;
/** A link to a commit or a release shows the past, where the old path is right. */
const PINNED = /^(?:[\da-f]{7,40}|v?\d+\.\d.*)$/;
const REPOSITORY = /^(?:[\w+]+:\/\/[^/]+\/|[\w@.]+:)?([\w.-]+\/[\w.-]+?)(?:\.git)?(?:[/#].*)?$/;
const REPOSITORY_KEYS = [['repository'], ['repository', 'url'], ['homepage']];
const INSTALL_COMMAND =
  /(?:git clone|marketplace add|skills add|--custom-source) +(?:https:\/\/[^/\s]+\/|git@[\w.]+:)?(\w[\w-]*\/[\w.-]+?)(?:\.git)?(?![\w.-])/g;

/** Rewrites each address of a moved file on a branch of the project's own repository, and lists those on any other. */
export function followOwnUrls(rewrite: Rewrite): void {
  const { project, moves } = rewrite;
  for (const document of rewrite.documents.filter(({ text }) => text.includes('://'))) {
    for (const match of document.text.matchAll(FILE_URL)) {
      const [owner = '', name = '', branch = '', written = ''] = match.slice(1).filter(Boolean);
      const path = written.replaceAll('%20', ' ');
      if (PINNED.test(branch) || !moves.isMoved(path) || !project.files.exists(path)) continue;
      const end = match.index + match[0].length;
      const span = { start: end - written.length, end };
      if (isOwn(project, owner, name) && !mustNotChange(project, document.path, false))
        rewrite.replace(document, span, moves.after(path).replaceAll(' ', '%20'));
      else rewrite.list(document, span);
    }
  }
}

/** A plan depends on the tree alone, so git's remotes are not asked. */
function isOwn(project: Project, owner: string, name: string): boolean {
  const { repositories, names } = declaredIn(project);
  return repositories.has(`${owner}/${name}`.toLowerCase()) || (repositories.size === 0 && names.has(name));
}

/**
 * What the project's manifests say that its repository is, or else what its README tells users to install, and what the
 * manifests call the project.
 */
const declaredIn = memoizeWeak(({ files, documents }: Project) => {
  const manifests = [
    'package.json',
    MARKETPLACE,
    ...files.named(baseName(PLUGIN_MANIFEST)),
    ...files.named(MODULE_FILE),
  ];
  const [declared, names] = [[] as string[], new Set<string>()];
  for (const data of manifests.map((file) => (files.isFile(file) ? documents.get(file)?.data : undefined))) {
    names.add(baseName(stringAt(data, 'name') ?? ''));
    for (const node of [data, ...itemsAt(data, 'plugins').filter((plugin) => stringAt(plugin, 'source'))])
      declared.push(...REPOSITORY_KEYS.flatMap((keys) => REPOSITORY.exec(stringAt(node, ...keys) ?? '')?.[1] ?? []));
  }
  const readme = files.children('').find(isReadme);
  const installed = [...(documents.get(readme ?? '')?.text ?? '').matchAll(INSTALL_COMMAND)].map(
    ([, name = '']) => name,
  );
  const repositories = declared.length === 0 && unique(installed).length === 1 ? installed : declared;
  return { repositories: new Set(repositories.map((each) => each.toLowerCase())), names };
});
