import { githubText, markdownTable } from '../../../report/index.js';
import { compareSurfaces, describeChange } from '../../../surface/index.js';
import { memoizeWeak } from '../../../util/index.js';
import type { LintedChange } from '../../lint-change.js';
import { headed, type Section } from './section.js';

const rowsOf = memoizeWeak(({ after, before, changed }: LintedChange) =>
  compareSurfaces({ project: after, base: before, changed }).flatMap(({ name, changes }) =>
    changes
      .filter(({ breaking }) => breaking)
      .map((change) => [name, `${describeChange(change)} ${change.effect}`, change.upgrade ?? ''].map(githubText)),
  ),
);

/** These do not fail the check, since the version may be raised only at the release. */
export const breakingSection: Section = ({ change }, { room }) =>
  headed('Breaking changes', room / 4, (left) =>
    markdownTable(['Module', 'The change', 'What its users must do'], change ? rowsOf(change) : [], left),
  );
