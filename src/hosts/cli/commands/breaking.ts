import type { Project } from '../../../project/index.js';
import { versionOf } from '../../../refactor/index.js';
import { breakingJson, breakingMarkdown, type JudgedModule, prettyBreaking } from '../../../report/index.js';
import { admitsBreaking, compareSurfaces, type ModuleChanges, surfacesOf } from '../../../surface/index.js';
import { stringAt } from '../../../syntax/index.js';
import { ExitCode, isWithin, listOf, UserError } from '../../../util/index.js';
import { type SinceRelease, sinceRelease } from '../../since-release.js';
import { displayFor, say, show, writeResult } from '../output.js';
import { noModuleFound, openWorkspace, type WorkspaceFlags } from '../workspace.js';

export interface BreakingFlags extends WorkspaceFlags {
  readonly base?: string;
  readonly verbose?: boolean;
  readonly format: 'pretty' | 'json' | 'markdown';
}

export async function runBreaking(given: readonly string[], flags: BreakingFlags): Promise<ExitCode> {
  const { root, config, paths } = await openWorkspace(flags, given);
  const since = sinceRelease(root, config, flags.base);
  if (!since)
    throw new UserError(
      `${root} has no version tag, such as v1.0.0, to compare with.`,
      'Name a commit with --base, or run `git fetch --tags`.',
    );
  const { base, project, ref } = since;
  const isChosen = (state: Project, folder: string | undefined): boolean =>
    paths.length === 0 || state.modulesAt(paths).some((module) => module.root === folder);
  const compared = compareSurfaces(since).filter(
    (each) => isChosen(project, each.root) || isChosen(base, each.baseRoot),
  );
  if (compared.length === 0 && project.modules.length === 0) throw noModuleFound(root);
  if (compared.length === 0)
    throw new UserError(
      `${given.join(', ') || root} holds no module's source.`,
      'To see what an upgrade does to an application, stage it and run `bmad-lint --staged`.',
    );
  const unreadableIn = (state: Project, side: 'root' | 'baseRoot'): string[] =>
    surfacesOf(state).flatMap((surface) =>
      compared.some((each) => each[side] === surface.root) ? surface.unreadable : [],
    );
  const [broken, brokenBefore] = [unreadableIn(project, 'root'), unreadableIn(base, 'baseRoot')];
  const newlyBroken = broken.filter((file) => !brokenBefore.includes(file));
  if (newlyBroken.length > 0)
    throw new UserError(
      `Cannot compare ${listOf(newlyBroken)}, which cannot be parsed.`,
      'Run `bmad-lint` to see why.',
    );
  for (const file of brokenBefore) say(`Warning: ${file} does not parse in ${ref}, so it is not compared.`);

  const modules = compared.map((changes) => judged(changes, since));
  const report = { base: ref, modules };
  if (flags.format === 'pretty') show(prettyBreaking(report, displayFor(flags)));
  else writeResult(flags.format === 'json' ? breakingJson(report) : breakingMarkdown(report));
  return modules.every(({ admitted }) => admitted) ? ExitCode.ok : ExitCode.findings;
}

function judged(changes: ModuleChanges, { base, project, version }: SinceRelease): JudgedModule {
  const versionIn = (state: Project, root: string | undefined) => {
    const module = state.modules.find((each) => each.root === root);
    return module && versionOf(state, module);
  };
  const earlier = versionIn(base, changes.baseRoot);
  const [place] = earlier?.places ?? [];
  // A module that is gone may have shared its version with others, in a file outside it.
  const isShared =
    changes.root === undefined && place?.path.length === 1 && !isWithin(place.file, changes.baseRoot ?? '');
  const from = earlier?.text ?? version;
  const to = isShared
    ? stringAt(project.documents.get(place.file)?.data, ...place.path)
    : versionIn(project, changes.root)?.text;
  return { ...changes, from, to, admitted: changes.bump !== 'major' || admitsBreaking(from, to) };
}
