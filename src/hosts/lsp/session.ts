import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, type Config, DEFAULT_CONFIG } from '../../lint/index.js';
import { Project } from '../../project/index.js';
import { type Document, Documents, hasByteOrderMark } from '../../syntax/index.js';
import { diskTreeWith, FileIndex, memoryTree, readHead } from '../../tree/index.js';
import { UserError } from '../../util/index.js';
import { isPlan } from '../editor/index.js';
import { loadConfig } from '../load-config.js';
import { Analysis, type Saved } from './analysis.js';
import { BOM, Places } from './places.js';
import type { TextDocument } from './protocol.js';

/** One project while an editor has it open: the disk, with the editor's buffers laid over it. */
export class Session {
  readonly places: Places;
  /** Why the configuration cannot be read. Meanwhile the last valid one is used. */
  configFault: UserError | undefined;
  private readonly buffers = new Map<string, TextDocument>();
  /** The open files that have existed on disk. If one is now missing it was deleted, even though its buffer is open. */
  private readonly wereSaved = new Set<string>();
  private readonly encoded = new Map<string, Uint8Array | undefined>();
  private config: Config = DEFAULT_CONFIG;
  private saved: Saved | undefined;
  private latest: Analysis | undefined;
  private isCurrent = false;

  /** @param root Absolute, as the editor spells it. */
  constructor(readonly root: string) {
    this.places = new Places(root, this.buffers);
  }

  get hasBuffers(): boolean {
    return this.buffers.size > 0;
  }

  /** @param buffer Absent when the file was closed. */
  setBuffer(path: string, buffer: TextDocument | undefined): void {
    if (buffer) this.buffers.set(path, buffer);
    else for (const known of [this.buffers, this.wereSaved]) known.delete(path);
    this.encoded.delete(path);
    this.isCurrent = false;
    // A faulty configuration may be mended in any file that it extends.
    if (path === CONFIG_FILE || this.configFault || this.config.extended?.[path] !== undefined) this.forgetDisk();
  }

  /** An open plan. It need not be a file of the project, since git often ignores it. */
  planAt(path: string): Document | undefined {
    const text = this.buffers.get(path)?.getText();
    const document = text === undefined ? undefined : new Documents(memoryTree({ [path]: text })).get(path);
    return document && isPlan(document) ? document : undefined;
  }

  /** All files are read again, so no event can be missed, and only what differs is linted again. */
  forgetDisk(): void {
    this.saved = undefined;
    this.encoded.clear();
    this.isCurrent = false;
  }

  async analysis(): Promise<Analysis> {
    if (!this.saved) await this.readConfig();
    if (this.latest && this.isCurrent) return this.latest;
    this.saved ??= this.readDisk();
    const unsaved = new Map<string, Uint8Array>();
    for (const [path, buffer] of this.buffers) {
      if (!this.encoded.has(path)) this.encoded.set(path, this.bytesOf(path, buffer, this.saved));
      const bytes = this.encoded.get(path);
      if (bytes) unsaved.set(path, bytes);
    }
    this.latest = new Analysis(this.saved, unsaved, this.latest?.project ?? this.saved.head?.base);
    this.isCurrent = true;
    return this.latest;
  }

  private async readConfig(): Promise<void> {
    try {
      this.config = await loadConfig(this.root, {}, (path) => this.buffers.get(path)?.getText());
      this.configFault = undefined;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.configFault = error;
    }
  }

  private readDisk(): Saved {
    const { root, config, latest } = this;
    const tree = diskTreeWith(root, config.modules);
    const parent = readHead(root, tree);
    const similar = latest?.saved.head?.base;
    const head = parent && { ...parent, base: new Project(parent.tree, config, { similar }) };
    return { tree, config, head };
  }

  /** Undefined for a buffer that is no part of the project: git ignores its file, or the file was deleted. */
  private bytesOf(path: string, buffer: TextDocument, { tree }: Saved): Uint8Array | undefined {
    const text = buffer.getText();
    if (!new FileIndex(tree.paths).isFile(path)) {
      const isNew = !this.wereSaved.has(path) && !lstatSync(join(this.root, path), { throwIfNoEntry: false });
      return isNew ? Buffer.from(text) : undefined;
    }
    this.wereSaved.add(path);
    // Editors hide a byte order mark and save it again, and some of BMAD's programs fail on one.
    const onDisk = new Documents(tree).get(path);
    return Buffer.from(onDisk && hasByteOrderMark(onDisk) && !text.startsWith(BOM) ? BOM + text : text);
  }
}
