import type { Module } from '../../formats/index.js';
import {
  changelogOf,
  editChangelog,
  hasRelease,
  hasUnreleased,
  listsLater,
  type RecordDraft,
  readChangelog,
  withBreakingChanges,
  withRelease,
} from '../../transaction/index.js';
import { memoize, UserError, unique } from '../../util/index.js';
import type { Standing } from './choose-version.js';
import type { ModuleBreak, VersionGroup } from './unreleased.js';

export interface NextVersion extends VersionGroup {
  /** Absent if there is nothing to release, or if another tool chooses. */
  readonly to: string | undefined;
  readonly breaking: readonly ModuleBreak[];
}

/** The modules' changelogs. Modules that have a version each may still share one. */
export class Changelogs {
  private readonly fileOf: (module: Module) => string;

  constructor(
    private readonly draft: RecordDraft,
    private readonly groups: readonly VersionGroup[],
    configured: string,
  ) {
    this.fileOf = memoize((module: Module) => changelogOf(module.root, configured, draft));
  }

  about({ modules }: VersionGroup, version = ''): Pick<Standing, 'hasEntries' | 'isListed'> {
    const own = unique(modules.map(this.fileOf)).filter((file) => this.versionsIn(file).length < 2);
    const inAny = (test: (bytes: Uint8Array | undefined) => boolean): boolean =>
      own.some((file) => readChangelog(this.draft, file, test));
    return {
      hasEntries: inAny(hasUnreleased),
      isListed: own.length === 0 || inAny((bytes) => hasRelease(bytes, version)),
    };
  }

  /** Dates the unreleased entries, and adds the breaking changes. */
  release(versions: readonly NextVersion[], date: string): void {
    const released = versions.filter(({ to }) => to !== undefined);
    const filesOf = memoize((each: NextVersion) => this.filesFor(each));
    for (const file of unique(released.flatMap(filesOf))) {
      const own = released.filter((each) => filesOf(each).includes(file));
      const sharing = this.versionsIn(file);
      const version = sharing.length > 1 ? own.map(({ name, to }) => `${name} ${to}`).join(', ') : `${own[0]?.to}`;
      const read = (test: (bytes: Uint8Array | undefined) => boolean): boolean => readChangelog(this.draft, file, test);
      if (read(hasUnreleased) && sharing.some((group) => !versions.some(({ modules }) => modules === group.modules)))
        throw new UserError(`${file} may have unreleased entries of other modules.`, 'Leave --module out.');
      if (read((bytes) => listsLater(bytes, version) || (hasRelease(bytes, version) && hasUnreleased(bytes))))
        throw new UserError(
          `${file} already lists ${version} or a later version.`,
          'Give a higher version, or set plans.changelog to another file.',
        );
      const breaking = own.flatMap((each) => each.breaking.filter((change) => this.fileOfBreak(each, change) === file));
      editChangelog(this.draft, file, (bytes) =>
        withBreakingChanges(withRelease(bytes, { version, date }), version, breaking),
      );
    }
  }

  private versionsIn(file: string): VersionGroup[] {
    return this.groups.filter(({ modules, version }) => version && modules.some((each) => this.fileOf(each) === file));
  }

  /** A changelog is started only where there is something to tell, or where the release would have none. */
  private filesFor(version: NextVersion): string[] {
    const all = version.modules.map(this.fileOf);
    const needed = version.breaking.map((change) => this.fileOfBreak(version, change));
    const files = unique([...all.filter((file) => this.draft.read(file)), ...needed]);
    return files.length > 0 ? files : all.slice(0, 1);
  }

  private fileOfBreak({ modules }: VersionGroup, { module }: ModuleBreak): string {
    return this.fileOf((modules.find(({ name, root }) => [name, root].includes(module)) ?? modules[0]) as Module);
  }
}
