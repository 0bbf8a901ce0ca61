// Decides which files go into each new skill, and where. A skill needs them all, as only its own folder is installed.
import {
  CUSTOMIZE_FILE,
  INSTRUCTION_FILES,
  installablePath,
  type Module,
  SKILL_MANIFEST,
  WORKFLOW_FILE,
} from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { baseName, extensionOf, isWithin, joinPath, relativePath } from '../../util/index.js';
import { type FileLinks, isDocumentation, type Link } from './links.js';
import { filesNamedIn, workflowsNamedIn } from './named-files.js';
import type { NewSkill } from './skills.js';

export interface Survey {
  readonly project: Project;
  readonly module: Module;
  /** The code that the module is installed under from now on. */
  readonly code: string;
  readonly skills: readonly NewSkill[];
  readonly linksIn: (file: string) => FileLinks;
}

export class Contents {
  /** Old path to the path from the skill's folder. */
  readonly places: Map<string, string> = new Map();
  /** The agents whose memory it uses. */
  readonly memories: Set<NewSkill> = new Set();
  /** What the skill mentions by name alone: a file, or the skill that it has become. */
  readonly named: Set<string | NewSkill> = new Set();
  private readonly queue: string[] = [];

  constructor(
    readonly skill: NewSkill,
    private readonly survey: Survey,
  ) {
    const { entries, merged, agent } = skill;
    const markdown = entries.find((entry) => entry.endsWith('.md'));
    const hasOwn = survey.project.files.isFile(joinPath(skill.home ?? '', WORKFLOW_FILE));
    for (const entry of skill.kind === 'agent' ? entries.slice(0, 1) : entries) {
      if (agent) this.place(entry, CUSTOMIZE_FILE);
      else if (skill.kind === 'agent') this.place(entry, WORKFLOW_FILE);
      else if (entry === merged?.config) this.place(entry, markdown || hasOwn ? INSTRUCTION_FILES[0] : WORKFLOW_FILE);
      else this.place(entry, `workflow${extensionOf(entry)}`);
    }
    if (merged?.instructions) this.place(merged.instructions, this.places.get(merged.config) as string);
    if (agent?.sidecar) this.takeMemory(skill);
  }

  /** The other skill that a link calls, if it leads to an entry or to a workflow's folder. */
  calledBy(link: Link & { to: 'file' }, document: string): NewSkill | undefined {
    if (this.skill.entries.includes(link.target) || link.target === this.skill.home) return undefined;
    const { skills, project } = this.survey;
    const before = project.documents.get(document)?.text.slice(Math.max(0, link.start - 40), link.start) ?? '';
    const isCalled = /(?:<invoke-workflow\b[^<>]*>?|\b(?:workflow|exec)["']?[:=])\s*["']?$/.test(before);
    return skills.find(({ entries, home }) => entries.includes(link.target) || (isCalled && home === link.target));
  }

  /** Where a file or a folder of the old module lies in the skill. */
  placeOf(path: string): string {
    const { module } = this.survey;
    const { home } = this.skill;
    const placed = this.places.get(path);
    if (placed !== undefined) return placed;
    const isFolder = this.survey.project.files.isFolder(path);
    const from = home !== undefined && isWithin(path, home) ? home : module.root;
    if (path === from) return '';
    const inside = relativePath(from, path);
    return isFolder ? installablePath(`${inside}/`).slice(0, -1) : installablePath(inside);
  }

  take(path: string): void {
    const { project, module, skills } = this.survey;
    if (path === module.root || path === this.skill.home || this.places.has(path)) return;
    if (this.skill.kind === 'agent' && this.skill.entries.includes(path)) return;
    if (project.files.isFolder(path)) {
      // A path to `agents/` or `workflows/` is about the module's layout, and uses none of the files there.
      const isLayout = skills.some(
        ({ kind, entries: [entry = ''], home }) => kind !== 'task' && isWithin(entry, path) && home !== path,
      );
      for (const file of isLayout ? [] : project.files.below(path))
        if (!skills.some(({ entries }) => entries.includes(file))) this.take(file);
      return;
    }
    if (baseName(path) === SKILL_MANIFEST) return;
    const wanted = this.placeOf(path);
    const isTaken = (inside: string): boolean => {
      const own = joinPath(this.skill.home ?? path, inside);
      return [...this.places.values()].includes(inside) || (own !== path && project.files.isFile(own));
    };
    let inside = wanted;
    while (isTaken(inside)) inside = `shared/${inside}`;
    this.place(path, inside);
  }

  /** Adds every file that the files added so far refer to, directly or indirectly. */
  close(): void {
    const { project, module, linksIn, skills } = this.survey;
    for (let file = this.queue.shift(); file !== undefined; file = this.queue.shift()) {
      // These files refer to all parts of the module, and a run needs none of what they refer to.
      if (isDocumentation(file) || file === joinPath(module.root, 'package.json')) continue;
      for (const link of linksIn(file).links) {
        if (link.to === 'memory') this.takeMemory(link.owner);
        else if (link.to === 'file' && !this.calledBy(link, file)) this.take(link.target);
      }
      const text = project.documents.get(file)?.text ?? '';
      for (const other of filesNamedIn(text, this.skill, this.survey).filter((each) => !this.places.has(each))) {
        const skill = skills.find(({ entries }) => entries.includes(other));
        if (!skill) this.take(other);
        this.named.add(skill ?? other);
      }
      if (this.skill.entries.includes(file) && this.skill.kind === 'agent' && !this.skill.agent)
        for (const skill of workflowsNamedIn(text, this.skill, this.survey)) this.named.add(skill);
    }
  }

  seedOf(owner: NewSkill): string {
    return owner === this.skill ? 'assets/memory' : `assets/memory-of-${owner.name}`;
  }

  private takeMemory(owner: NewSkill): void {
    const sidecar = owner.agent?.sidecar as string;
    if (this.memories.has(owner)) return;
    this.memories.add(owner);
    for (const file of this.survey.project.files.below(sidecar))
      this.place(file, installablePath(`${this.seedOf(owner)}/${relativePath(sidecar, file)}`));
  }

  private place(file: string, inside: string): void {
    this.places.set(file, inside);
    this.queue.push(file);
  }
}

export function gatherContents(survey: Survey): Contents[] {
  const { module, skills } = survey;
  const all = skills.map((skill) => new Contents(skill, survey));
  for (const contents of all) contents.close();
  const isEntry = (file: string): boolean => skills.some(({ entries }) => entries.includes(file));
  // Several workflows may share a folder. Each gets the subfolders that it uses, and all get those that none uses.
  const additions = all.map((contents) => {
    const { home } = contents.skill;
    if (home === undefined) return [];
    const own = module.files.filter((file) => module.componentFolderOf(file) === home && !isEntry(file));
    const partOf = (file: string): string => joinPath(home, relativePath(home, file).split('/')[0] ?? '');
    const reaches = ({ places }: Contents, part: string): boolean =>
      own.some((file) => places.has(file) && isWithin(file, part));
    const sharers = all.filter(({ skill }) => skill.home === home);
    return own.filter(
      (file) => reaches(contents, partOf(file)) || !sharers.some((other) => reaches(other, partOf(file))),
    );
  });
  for (const [index, contents] of all.entries()) {
    for (const file of additions[index] ?? []) contents.take(file);
    contents.close();
  }
  return all;
}
