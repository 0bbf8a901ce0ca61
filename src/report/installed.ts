import {
  destinationIn,
  type InstalledTree,
  installedTrees,
  installSourceOf,
  type Module,
  type ProjectView,
  SKILLS_FOLDER,
} from '../formats/index.js';
import { alignColumns, type Display, groupBy, plural, printable } from '../util/index.js';

/** What a fresh install by BMAD 6.12 would hold of one module, and what it would leave out. */
export interface InstallPreview {
  readonly name: string;
  readonly path: string;
  /** The folder to give the installer. Absent when the module is not a source for it. */
  readonly source: string | undefined;
  readonly installs: readonly InstalledTree[];
  readonly leftOut: readonly { readonly file: string; readonly reason: string }[];
  /** Each `SKILL.md` that is copied under `_bmad/` as a plain file, where no tool looks for it. */
  readonly unregistered: readonly string[];
}

const MAX_LISTED = 5;

export function installPreviewOf(project: ProjectView, module: Module): InstallPreview {
  const source = installSourceOf(project, module);
  const installs = installedTrees(project, module);
  const read = new Set(
    source?.units.flatMap(({ manifest, catalogue, settingsFrom }) => [manifest, catalogue, settingsFrom]),
  );
  // Outside its skills, a module that is a whole repository has many files that nobody expects to be installed.
  const expected = module.files.filter(
    (file) => !read.has(file) && (module.componentFolderOf(file) !== undefined || module.roleOf(file) !== 'unchecked'),
  );
  const leftOut = expected.flatMap((file) => {
    const reason = source && destinationIn(project, source, file).reason;
    return reason ? [{ file, reason }] : [];
  });
  const unregistered = module.skills
    .map(({ file }) => file)
    .filter((file) => source && destinationIn(project, source, file).path?.startsWith('_bmad/'));
  return {
    name: module.name,
    path: module.root || '.',
    source: source && (source.root || '.'),
    installs,
    leftOut,
    unregistered,
  };
}

export function prettyInstallPreviews(previews: readonly InstallPreview[], { colors, width }: Display): string {
  const blocks = previews.map((preview) => {
    const title = `${colors.bold(printable(preview.name))}  ${printable(preview.path)}`;
    return [title, ...linesOf(preview, width - 4).map((line) => `  ${printable(line)}`)].join('\n');
  });
  const hasSkills = previews.some(({ installs }) => installs.some(({ skills }) => skills.length > 0));
  const legend = `${SKILLS_FOLDER} is the tool's folder, such as .claude/skills. --format json lists every file.\nThis assumes that the install finishes. A plain run of bmad-lint reports what would stop it.`;
  return `${[...blocks, ...(hasSkills ? [colors.dim(legend)] : [])].join('\n\n')}\n`;
}

function linesOf({ source, installs, leftOut, unregistered }: InstallPreview, width: number): string[] {
  if (source === undefined) return ["This is not the source of a module for BMAD 6's installer."];
  if (installs.length === 0) return ["BMAD 6.12's installer finds no skill of this module, and installs nothing."];
  const held = installs.flatMap(({ code, skills, files }) => {
    const places = groupBy(files, ({ path }) =>
      path
        .split('/')
        .slice(0, path.startsWith(SKILLS_FOLDER) ? 2 : 3)
        .join('/'),
    );
    const rows = [...places].map(([place, [first, ...others]]) =>
      first?.path === place
        ? [place, first.source ? `from ${first.source}` : 'made by the installer']
        : [`${place}/`, plural(others.length + 1, 'file')],
    );
    return [
      `Installed as ${code}, with ${plural(skills.length, 'skill')}:`,
      ...alignColumns(
        rows.map((row) => row.map(printable)),
        width,
      )
        .flatMap((row) => row.split('\n'))
        .map((line) => `  ${line}`),
    ];
  });
  const lost = [...groupBy(leftOut, ({ reason }) => reason)].flatMap(([reason, files]) => [
    `Left out, because ${reason}:`,
    ...files.slice(0, MAX_LISTED).map(({ file }) => `  ${file}`),
    ...(files.length > MAX_LISTED ? [`  and ${files.length - MAX_LISTED} more`] : []),
  ]);
  const skipped = unregistered.map(
    (file) => `No tool gets ${file} as a skill, since the installer refuses its frontmatter.`,
  );
  return [...held, ...skipped, ...lost];
}
