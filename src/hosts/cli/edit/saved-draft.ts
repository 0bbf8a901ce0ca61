import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Operation, parsePlan } from '../../../refactor/index.js';
import { removeFile, removeIfEmpty, replaceFile } from '../../../transaction/index.js';
import { UserError } from '../../../util/index.js';
import { planText } from './session.js';

/** The steps taken so far, kept beside the backups. It is an ordinary plan, with that format's version. */
export class SavedDraft {
  readonly file: string;

  constructor(stateFolder: string) {
    this.file = join(stateFolder, 'edit-draft.yaml');
  }

  exists(): boolean {
    return existsSync(this.file);
  }

  /** Refuses a draft that it cannot read, so that it is not overwritten. */
  read(): readonly Operation[] {
    if (!this.exists()) return [];
    try {
      return parsePlan(readFileSync(this.file), this.file).plan.operations as readonly Operation[];
    } catch (error) {
      throw error instanceof UserError ? new UserError(error.message, 'Mend that draft, or delete it.') : error;
    }
  }

  save(operations: readonly Operation[]): void {
    if (operations.length === 0) {
      this.discard();
      return;
    }
    mkdirSync(dirname(this.file), { recursive: true });
    replaceFile(this.file, `${this.file}.${process.pid}`, { bytes: Buffer.from(planText(operations)) });
  }

  discard(): void {
    removeFile(this.file);
    removeIfEmpty(dirname(this.file));
  }
}
