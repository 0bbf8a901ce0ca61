import parse from 'semver/functions/parse.js';
import { git, tryGit } from './run.js';

export interface VersionTag {
  readonly name: string;
  readonly version: string;
}

/** `v1.2.3` and `1.2.3`, and with a package's name before it, as in `trip-v1.2.3` and `trip@1.2.3`. */
const VERSION_TAG = /^(?:(.*?)[-@/_])??v?(\d+\.\d+(?:\.\d+(?:[-+].+)?)?)$/;

export function versionInTag(name: string): string | undefined {
  return VERSION_TAG.exec(name)?.[2]?.replace(/^\d+\.\d+$/, '$&.0');
}

/**
 * The highest version among the tags in HEAD's history, or among all tags if it has none, as in a shallow clone.
 * Where tags start with names, it takes those with no name, or else those with the name that was last tagged.
 */
export function newestVersionTag(root: string): VersionTag | undefined {
  const args = ['for-each-ref', '--sort=-creatordate', '--format=%(refname:strip=2)', 'refs/tags'];
  const tagsIn = (output: Buffer) =>
    String(output)
      .split('\n')
      .flatMap((name) => {
        const version = parse(versionInTag(name));
        return version ? { name, version, prefix: VERSION_TAG.exec(name)?.[1] } : [];
      });
  const merged = tagsIn(tryGit(root, [...args, '--merged=HEAD']).stdout);
  const tags = merged.length > 0 ? merged : tagsIn(git(root, args));
  const prefix = tags.some((tag) => tag.prefix === undefined) ? undefined : tags[0]?.prefix;
  const [newest] = tags.filter((tag) => tag.prefix === prefix).sort((a, b) => b.version.compare(a.version));
  return newest && { name: newest.name, version: newest.version.version };
}
