// Which steps of a version admit a breaking change. Linting never loads this file.
import coerce from 'semver/functions/coerce.js';
import type { Bump } from '../checkpoints/index.js';

/** The step to take from this version. Below 1.0.0, a minor step admits a breaking change. */
export function stepFor(bump: Bump, version: string): Bump {
  return bump === 'major' && coerce(version)?.major === 0 ? 'minor' : bump;
}

/** Whether going from one version to the other tells users to expect a breaking change. */
export function admitsBreaking(from: string | undefined, to: string | undefined): boolean {
  const [earlier, later] = [from, to].map((version) => coerce(version, { includePrerelease: true }));
  if (!earlier || !later || later.compare(earlier) <= 0) return false;
  // The prereleases of a version that may break users may also break each other's.
  const opens = earlier.patch === 0 && (earlier.major === 0 || earlier.minor === 0);
  if (earlier.prerelease.length > 0 && opens) return true;
  return later.major > earlier.major || (earlier.major === 0 && later.minor > earlier.minor);
}
