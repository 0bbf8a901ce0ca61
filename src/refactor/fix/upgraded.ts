// Names the successor in each finding about a skill, key or setting that an install has lost, and gives a fix that
// follows it where nothing can be lost.
import { CENTRAL_SETTINGS, type Install, type Override, overridesOf } from '../../formats/index.js';
import { BARE_KEY } from '../../formats/skills/index.js';
import { classOf, type Finding } from '../../lint/index.js';
import type { Project } from '../../project/index.js';
import { keysIn, type SurfaceCommand, takesKey, type Upgrade, upgradeOf } from '../../surface/index.js';
import { type DataNode, entriesAt, entryOf, type Span } from '../../syntax/index.js';
import { baseName, folderOf, isWithin, lazy, listOf, memoize } from '../../util/index.js';

/** The rules that report a name which leads nowhere. */
const ABOUT_LOST_NAMES = /^(?:OVR-00[12456]|APP-00[67]|REF-002|CFG-00[23]|REF-004)$/;
/** A name, after what may mark it as a call or a variable. */
const WRITTEN_NAME = /^(["'`]?(?:skill:|\/|\{)?)([\w.-]+)[}"'`]*$/;

interface Place {
  readonly project: Project;
  readonly upgrade: Upgrade;
  readonly overrides: () => readonly Override[];
}

type Advice = Pick<Finding, 'hint' | 'fix'>;

/** @param baseOf Gives the project before the upgrade, where that is known. It is called only if it is needed. */
export function withSuccessors(
  findings: readonly Finding[],
  project: Project,
  baseOf: () => Project | undefined,
): readonly Finding[] {
  const installs = project.modules.flatMap(({ install }) => install ?? []);
  const innermostFirst = installs.sort((a, b) => b.projectRoot.length - a.projectRoot.length);
  const placeOf = memoize(
    (install: Install): Place => ({
      project,
      upgrade: upgradeOf(project, install, baseOf()),
      overrides: lazy(() => overridesOf(project, install)),
    }),
  );
  return findings.map((finding) => {
    if (finding.upstream || !ABOUT_LOST_NAMES.test(finding.rule)) return finding;
    const install = innermostFirst.find(({ projectRoot }) => isWithin(finding.file, projectRoot));
    const advice = install && adviceFor(finding, placeOf(install));
    const { fix: _, suggestion: __, ...rest } = finding;
    if (!advice) return finding;
    // An unknown setting may be the team's own, but not one that the upgrade is seen to rename.
    const renamed = advice.fix && finding.basis === 'may-be-own' ? classOf(finding.rule, 'renamed') : undefined;
    return { ...rest, ...advice, ...(renamed && { basis: renamed[1], severity: renamed[2] }) };
  });
}

function adviceFor(finding: Finding, place: Place): Advice | undefined {
  const { project, upgrade } = place;
  const { file, rule, severity } = finding;
  const override = place.overrides().find(({ document }) => document.path === file);
  if (rule === 'OVR-001') {
    if (override) return forUnread(override, place);
    const skill = file.endsWith('.customize.yaml') ? upgrade.agent(baseName(file).replace(/\..*/, '')) : undefined;
    return (
      skill && { hint: `That agent is now ${skill.name}. Write these settings in _bmad/custom/${skill.name}.toml.` }
    );
  }
  const document = project.documents.get(file);
  if (!document) return undefined;
  const lines = document.lines();
  const span = {
    start: lines.offsetOf(finding),
    end: lines.offsetOf({ line: finding.endLine, column: finding.endColumn }),
  };
  const [, mark = '', name] = WRITTEN_NAME.exec(document.slice(span)) ?? [];
  if (name === undefined) return undefined;
  const rewrite = (text: string, isCertain: boolean, hint = `It is now ${text}.`): Advice => {
    const column = finding.column + mark.length;
    const edits = [{ line: finding.line, column, endLine: finding.line, endColumn: column + name.length, text }];
    return isCertain ? { hint, fix: { description: `Change to ${text}`, edits } } : { hint };
  };
  const key = override && keyAt(override.document.data, span);
  if (override && key) {
    const next = keySuccessor(override, key, upgrade);
    return next && rewrite(next.name, next.fits && !entryOf(key.table, next.name), `It is now ${next.path}.`);
  }
  const next = /^(?:CFG|REF-004)/.test(rule) ? upgrade.renamed('setting', name) : upgrade.command(name)?.call;
  return next === undefined ? undefined : rewrite(next, severity !== 'note' && /^[\w.-]+$/.test(next));
}

interface Key {
  readonly path: readonly string[];
  readonly table: DataNode | undefined;
}

function keyAt(table: DataNode | undefined, span: Span, above: readonly string[] = []): Key | undefined {
  for (const { key, keySpan, value } of entriesAt(table)) {
    const path = [...above, key];
    const found = keySpan.start === span.start ? { path, table } : keyAt(value, span, path);
    if (found) return found;
  }
  return undefined;
}

interface NewKey {
  readonly name: string;
  readonly path: string;
  /** The key only needs its new name: it stays in its table, and its value is still of the right type. */
  readonly fits: boolean;
}

function centralSuccessor({ path }: Key, upgrade: Upgrade): NewKey | undefined {
  const [section, old = ''] = [path[0], path.at(-1)];
  if (path.length === 2 && section !== 'core') {
    const name = section === 'agents' ? upgrade.command(old)?.name : upgrade.renamed('module', old);
    // A table's name may be written in several headers, and a finding shows only the first.
    return name === undefined ? undefined : { name, path: `[${section}.${name}]`, fits: false };
  }
  const name = upgrade.renamed('setting', old, section === 'core' ? section : path[1]);
  return name === undefined ? undefined : { name, path: name, fits: BARE_KEY.test(name) };
}

function keySuccessor({ name: owner, document }: Override, key: Key, upgrade: Upgrade): NewKey | undefined {
  if (owner === CENTRAL_SETTINGS) return centralSuccessor(key, upgrade);
  const old = key.path.join('.');
  const path = upgrade.renamed('override-key', old, owner);
  if (path === undefined) return undefined;
  const [skill, value] = [upgrade.skill(owner), keysIn(document.data).find(({ name }) => name === old)];
  const name = path.slice(path.lastIndexOf('.') + 1);
  const isInPlace = [...key.path.slice(0, -1), name].join('.') === path && BARE_KEY.test(name);
  const isTaken = skill && value && value.type !== 'list of tables' && takesKey(skill, { ...value, name: path });
  return { name, path, fits: isInPlace && isTaken === true };
}

function forUnread(override: Override, place: Place): Advice | undefined {
  const { name, document } = override;
  const next = place.upgrade.command(name);
  if (next?.kind !== 'skill') return undefined;
  const target = `${folderOf(document.path)}/${next.name}${baseName(document.path).slice(name.length)}`;
  const lead = `${next.name} takes the place of ${name}`;
  const obstacle = obstacleTo(override, next, target, place);
  if (obstacle !== undefined) return { hint: `${lead}, but ${obstacle}` };
  return {
    hint: `${lead}. Move this file to ${baseName(target)}.`,
    fix: { description: `Move to ${target}`, edits: [], moveTo: target },
  };
}

function obstacleTo(
  { name, document }: Override,
  next: SurfaceCommand,
  target: string,
  place: Place,
): string | undefined {
  const file = baseName(target);
  if (!next.keys?.length) return 'takes no override.';
  if (!document.isSound) return `this file must parse before it can become ${file}.`;
  const refused = keysIn(document.data).filter((key) => !takesKey(next, key));
  if (refused.length > 0) return `does not take ${listOf(refused.map((key) => key.name))}. Move the rest to ${file}.`;
  if (place.project.files.inAnyCase(target) !== undefined || place.project.files.exists(target))
    return `${file} exists. Move these settings into it by hand.`;
  const rivals = place
    .overrides()
    .filter((other) => other.name !== name && !other.defaults && place.upgrade.command(other.name) === next)
    .map((other) => baseName(other.document.path));
  return rivals.length > 0 ? `${listOf(rivals)} would go there too. Join them in ${file} by hand.` : undefined;
}
