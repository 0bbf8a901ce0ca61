import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Connection } from 'vscode-languageserver';
import { markedRoot } from '../../tree/index.js';
import { messageOf, UserError } from '../../util/index.js';
import { projectPath, realPathOf } from '../user-paths.js';
import type { Saved } from './analysis.js';
import { Published, withHint } from './diagnostics.js';
import { DiskWatch } from './disk-watch.js';
import { fileOf } from './places.js';
import { MessageType, ShowMessageNotification, type TextDocument } from './protocol.js';
import { Session } from './session.js';

interface OpenProject {
  readonly session: Session;
  readonly published: Published;
  readonly watch: DiskWatch;
  watched?: Saved;
  timer?: NodeJS.Timeout;
  complaint?: string | undefined;
}

export interface ProjectFile {
  readonly session: Session;
  readonly path: string;
}

/** The same for each spelling of a folder: through a link, or with a drive letter or a name in the other case. */
function identityOf(folder: string): string {
  return existsSync(folder) ? realpathSync.native(folder) : folder;
}

/** The projects that an editor has open. It keeps their diagnostics up to date. */
export class Workspace {
  /** The open folders, and the projects, are kept under their `identityOf`. */
  private readonly folders = new Map<string, string>();
  private readonly projects = new Map<string, OpenProject>();
  private readonly buffers = new Map<string, { project: OpenProject; path: string }>();

  constructor(private readonly connection: Connection) {}

  changeFolders(added: readonly string[], removed: readonly string[] = []): void {
    for (const folder of removed.flatMap((uri) => fileOf(uri) ?? [])) this.folders.delete(identityOf(folder));
    for (const folder of added.flatMap((uri) => fileOf(uri) ?? [])) this.folders.set(identityOf(folder), folder);
    for (const root of this.folderRoots()) this.refreshSoon(this.projectAt(root));
    this.closeUnused();
  }

  /** Undefined for a file that belongs to no project. */
  find(uri: string): ProjectFile | undefined {
    const found = this.buffers.get(uri) ?? this.locate(uri);
    return found && { session: found.project.session, path: found.path };
  }

  /** @param buffer Absent when the file was closed. */
  setBuffer(uri: string, buffer: TextDocument | undefined): void {
    const found = this.buffers.get(uri) ?? (buffer && this.locate(uri));
    if (!found) return;
    const { project, path } = found;
    if (buffer) this.buffers.set(uri, found);
    else this.buffers.delete(uri);
    project.session.setBuffer(path, buffer);
    project.published.noteEdit(path);
    this.refreshSoon(project);
    if (!buffer) this.closeUnused();
  }

  /**
   * Called when the editor reports a change to files. The watcher would see it too, but too late for the next request.
   */
  rereadDisk(projects: Iterable<OpenProject> = this.projects.values()): void {
    for (const project of projects) {
      project.session.forgetDisk();
      this.refreshSoon(project);
    }
  }

  /** Shows a message that needs no answer. */
  tell(type: MessageType, message: string): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message: `bmad-lint: ${message}` });
  }

  /**
   * The open folders that are projects. Any other folder may be huge, so it is read only once a file in it is opened.
   */
  private folderRoots(): string[] {
    return [...this.folders.values()].flatMap((folder) => markedRoot(folder) ?? []);
  }

  private locate(uri: string): { project: OpenProject; path: string } | undefined {
    const file = fileOf(uri);
    if (file === undefined) return undefined;
    const holds = (folder: string): boolean => projectPath(realPathOf(folder), realPathOf(file)) !== undefined;
    const root = markedRoot(dirname(file)) ?? [...this.folders.values()].find(holds);
    const path = root && projectPath(realPathOf(root), realPathOf(file));
    return root && path ? { project: this.projectAt(root), path } : undefined;
  }

  private projectAt(root: string): OpenProject {
    const known = this.projects.get(identityOf(root));
    if (known) return known;
    const session = new Session(root);
    const project: OpenProject = {
      session,
      published: new Published(session, (params) => void this.connection.sendDiagnostics(params)),
      watch: new DiskWatch(root, () => this.rereadDisk([project])),
    };
    this.projects.set(identityOf(root), project);
    return project;
  }

  private closeUnused(): void {
    const wanted = this.folderRoots().map(identityOf);
    for (const [root, { session, published, watch, timer }] of this.projects) {
      if (session.hasBuffers || wanted.includes(root)) continue;
      clearTimeout(timer);
      watch.close();
      published.withdraw();
      this.projects.delete(root);
    }
  }

  /**
   * Lints after the pending messages are handled, so that all the edits made during the last lint are linted together.
   */
  private refreshSoon(project: OpenProject): void {
    clearTimeout(project.timer);
    project.timer = setTimeout(() => void this.refresh(project));
  }

  private async refresh(project: OpenProject): Promise<void> {
    try {
      const analysis = await project.session.analysis();
      project.published.update(analysis);
      if (project.watched === analysis.saved) return;
      project.watched = analysis.saved;
      project.watch.cover(analysis.project.files);
      project.complaint = undefined;
    } catch (error) {
      const complaint = error instanceof UserError ? withHint(error) : messageOf(error);
      if (complaint !== project.complaint) this.tell(MessageType.Warning, complaint);
      project.complaint = complaint;
    }
  }
}
