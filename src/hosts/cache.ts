// Keeps a project's results between runs. Each is checked against the tree before use, so none can be out of date.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import { type KnownResults, Project, type Result } from '../project/index.js';
import { cachePath, removeOldest } from './cache-folder.js';

/** The first line of a cache file. The values of the results follow it, one after another. */
interface Header extends Pick<KnownResults, 'settings' | 'paths' | 'inputNames'> {
  /** The content id of each input that is a file's text. */
  readonly contentIds: readonly (string | undefined)[];
  readonly results: readonly (readonly [key: string, byteLength: number, inputs: readonly number[]])[];
}

const MAX_FILES = 100;
/** The first byte of what zlib makes, and of no JSON text. */
const DEFLATED = 0x78;
const WORTH_DEFLATING = 2000;

/** Most values are only carried from one cache file to the next, and never decoded. */
class StoredResult implements Result {
  constructor(
    readonly bytes: Buffer,
    readonly inputs: readonly number[],
  ) {}

  get json(): string {
    return (this.bytes[0] === DEFLATED ? inflateSync(this.bytes) : this.bytes).toString();
  }
}

/** @param key Says which project and which kind of run. */
export function readCache(key: readonly string[]): KnownResults | undefined {
  try {
    const stored = readFileSync(cacheFile(key));
    const bytes = inflateSync(stored, { chunkSize: stored.length });
    let at = bytes.indexOf('\n') + 1;
    const { contentIds, results, ...rest }: Header = JSON.parse(bytes.toString('utf8', 0, at));
    const byKey = new Map<string, Result>();
    for (const [name, byteLength, inputs] of results) {
      byKey.set(name, new StoredResult(bytes.subarray(at, at + byteLength), inputs));
      at += byteLength;
    }
    return { ...rest, contentIdAt: (input) => contentIds[input], byKey };
  } catch {
    return undefined;
  }
}

export function writeCache(key: readonly string[], project: Project): void {
  const { known, redone } = Project.resultsOf(project);
  if (redone.length === 0) return;
  const { settings, paths, inputNames, byKey } = known;
  const contentIds = inputNames.map((_, input) => known.contentIdAt(input) ?? '');
  const values: Buffer[] = [];
  const results: Header['results'][number][] = [];
  byKey.forEach((result, name) => {
    const value = bytesOf(result);
    values.push(value);
    results.push([name, value.length, result.inputs]);
  });
  const header: Header = { settings, paths, inputNames, contentIds, results };
  const bytes = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...values]);
  // At level 0 zlib only adds a checksum, so a damaged file fails when it is read.
  storeInCache(key, deflateSync(bytes, { level: 0 }));
}

function bytesOf(result: Result): Buffer {
  if (result instanceof StoredResult) return result.bytes;
  return result.json.length < WORTH_DEFLATING ? Buffer.from(result.json) : deflateSync(result.json, { level: 1 });
}

export function storeInCache(key: readonly string[], bytes: Uint8Array): void {
  try {
    const file = cacheFile(key);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // Renaming lets runs write at once, and a reader never sees half a file.
    writeFileSync(`${file}.${process.pid}`, bytes);
    renameSync(`${file}.${process.pid}`, file);
    removeOldest(dirname(file), MAX_FILES);
  } catch {
    // A cache that cannot be written only costs time.
  }
}

export function cacheFile(key: readonly string[]): string {
  const file = cachePath('results', key);
  if (file === undefined) throw new Error('There is no cache folder.');
  return file;
}
