import { type PlannedVersion, type ReleaseOptions, type ReleaseResult, release } from '../../../engine/index.js';
import { compareFiles, diffText, findingAsJson, prettyFindings } from '../../../report/index.js';
import { type Display, ExitCode, NO_COLORS, plural, printable, UserError } from '../../../util/index.js';
import { breakingAsJson } from '../../plan-answer.js';
import { breakingBlock } from '../outcome/pretty.js';
import { displayFor, say, show } from '../output.js';
import { answeringFailures, type LockFlags, lockOptions, writeAnswer } from '../transaction.js';
import { openWorkspace, type WorkspaceFlags } from '../workspace.js';

type ReleaseFlags = WorkspaceFlags &
  LockFlags &
  Omit<ReleaseOptions, 'root' | 'config' | 'clock' | 'version'> & {
    readonly format: 'pretty' | 'json';
    readonly verbose?: boolean;
  };

const STEPS = ['patch', 'minor', 'major', 'auto'] as const;

export function runRelease(given: string | undefined, flags: ReleaseFlags): Promise<ExitCode> {
  return answeringFailures(flags.format, async () => {
    if (given !== undefined && flags.bump) throw new UserError(`Give either ${given} or --bump.`);
    const step = STEPS.find((each) => each === given);
    const { root, config } = await openWorkspace(flags);
    const choice = step ? { bump: step } : { version: given };
    const result = await release({
      ...flags,
      ...choice,
      root,
      config,
      lock: lockOptions(flags),
      clock: () => new Date(),
    });
    const warnings = [
      ...result.versions.flatMap(versionWarnings),
      ...(result.status === 'applied' ? result.transaction.warnings : []),
    ];
    for (const warning of warnings) say(`Warning: ${printable(warning)}`);
    if (flags.format === 'json') writeAnswer(releaseAnswer(result, warnings));
    else show(prettyRelease(result, displayFor(flags)));
    if (result.status === 'needs-answers') return ExitCode.needsPerson;
    return result.status === 'refused' ? ExitCode.findings : ExitCode.ok;
  });
}

function versionWarnings({ version, name, to, tagged }: PlannedVersion): string[] {
  if (to === undefined) return [];
  if (!version) return [`No file gives the version of ${name}, so only its changelog has the new one.`];
  const isBehind =
    tagged !== undefined && tagged.localeCompare(to, 'en', { numeric: true }) > 0 && !tagged.includes('-');
  const copies = version.disagreeing.map(
    ({ file, text }) => `${file} gives the version as ${text} and not ${version.text}, so it is left.`,
  );
  return isBehind ? [...copies, `The newest tag has the version ${tagged}, which is higher than ${to}.`] : copies;
}

function releaseAnswer(result: ReleaseResult, warnings: readonly string[]) {
  const files = compareFiles(result.changes, new Map());
  const { id, commit = null, staged } = result.status === 'applied' ? result.transaction : {};
  return {
    status: result.status,
    ...(result.status === 'applied' && { id, commit, staged, audit: result.audit }),
    versions: result.versions.flatMap(({ modules, from = null, to = null, bump = null, owner }) =>
      modules.map(({ name, root }) => ({ module: name, path: root || '.', from, to, bump, owner: owner?.tool })),
    ),
    breaking: result.versions.flatMap(({ breaking }) => breaking.map(breakingAsJson)),
    files: files.map(({ path, status }) => ({ path, status })),
    findings: { introduced: result.verdict?.introduced.map(findingAsJson) ?? [] },
    warnings,
    diff: result.status === 'dry-run' ? diffText(files, 'unified', { colors: NO_COLORS, width: 160 }) : undefined,
  };
}

function prettyRelease(result: ReleaseResult, display: Display): string {
  const { status, versions, changes, verdict } = result;
  const shown = verdict?.introduced.filter(({ severity }) => severity !== 'note') ?? [];
  const blocks = [
    status === 'dry-run' ? diffText(compareFiles(changes, new Map()), 'unified', display) : '',
    verdict && shown.length > 0 ? prettyFindings(shown, { ...display, documents: verdict.after.documents }) : '',
    breakingBlock(
      versions.flatMap(({ breaking, to, owner }) => (to || owner ? breaking : [])),
      display,
    ),
    [...versions.map((each) => printable(versionLine(each, status))), conclusion(result)].join('\n'),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function versionLine(
  { name, from, to, bump, owner, hidesBreaking }: PlannedVersion,
  status: ReleaseResult['status'],
): string {
  if (owner) {
    const needed = bump === 'none' ? 'Nothing calls for a release.' : `The changes call for a ${bump} release.`;
    return `${owner.tool} sets the version of ${name}, as ${owner.file} shows. ${bump ? needed : 'Git does not show its last release, so name that with --base.'}`;
  }
  if (to === undefined || status === 'unchanged')
    return from === undefined
      ? `No file gives the version of ${name}, so it is left.`
      : `Nothing in ${name} calls for a release since ${from}.`;
  const step =
    from === undefined || from === to
      ? `${status === 'applied' ? 'is' : 'would be'} ${to}`
      : `${status === 'applied' ? 'went' : 'would go'} from ${from} to ${to}`;
  return `The version of ${name} ${step}.${hidesBreaking ? ` Its breaking changes call for a ${bump} release.` : ''}`;
}

function conclusion(result: ReleaseResult): string {
  switch (result.status) {
    case 'applied': {
      const { id, commit, staged } = result.transaction;
      const ending = (commit && `committed as ${commit.slice(0, 7)}`) || (staged && 'staged') || 'written';
      return `Applied ${id}: ${plural(result.changes.length, 'file')} ${ending}. Nothing was tagged or pushed.`;
    }
    case 'dry-run':
      return 'Dry run: nothing was written.';
    case 'refused':
      return 'E005: Nothing was written, because the release would add errors. Mend them, or pass --force-save.';
    case 'needs-answers':
      return 'Nothing was written. Leave the version out, or pass --yes to release it as it is.';
    default:
      return 'Nothing was written.';
  }
}
