import { extensionOf, lazy, memoize, memoizeWeak } from '../util/index.js';
import { type CsvTable, parseCsv } from './csv.js';
import type { DataNode, ParsedData } from './data.js';
import { type FrontmatterBlock, locateFrontmatter } from './frontmatter.js';
import { parseJson } from './json.js';
import { type Fence, type Outline, scanOutline } from './markdown.js';
import { recentView } from './recent.js';
import { LineMap, type Span } from './text.js';
import { parseToml } from './toml.js';
import { parseYaml } from './yaml.js';

export type Language = 'markdown' | 'yaml' | 'toml' | 'json' | 'csv' | 'xml' | 'text';

const LANGUAGES: Readonly<Record<string, Language>> = {
  '.md': 'markdown',
  '.mdc': 'markdown',
  '.yaml': 'yaml',
  '.yml': 'yaml',
  '.toml': 'toml',
  '.json': 'json',
  '.csv': 'csv',
  '.xml': 'xml',
};

/** The views of a smaller file are always kept. Nearly all of a module's own data is smaller. */
const LARGE_DATA = 8 * 1024;

const NO_DATA: ParsedData = { root: undefined };
const NO_OUTLINE: Outline = { headings: [], fences: [], comments: [] };

export function languageOf(path: string): Language {
  return LANGUAGES[extensionOf(path)] ?? 'text';
}

/** One readable file. Each view of it is parsed on first use, and once. */
export class Document {
  readonly language: Language;
  readonly frontmatter: FrontmatterBlock | undefined;

  readonly lines: () => LineMap = lazy(() => new LineMap(this.text));

  /** Headings, fences and comments. Empty unless the file is Markdown. */
  readonly outline: () => Outline = lazy(() =>
    this.language === 'markdown' ? scanOutline(this.text, this.bodyStart) : NO_OUTLINE,
  );

  /** The whole of a YAML, TOML or JSON file, or the frontmatter of a Markdown one. */
  readonly parsed: () => ParsedData = lazy(() => (isLargeData(this) ? withoutTree(this) : parse(this)));

  readonly csv: () => CsvTable = () => tableOf(this);

  readonly yamlIn: (fence: Fence) => ParsedData = memoize((fence: Fence) => parseYaml(this.text, fence.content));

  /** @param text The clean text, from `cleanText`. */
  constructor(
    readonly path: string,
    readonly text: string,
    readonly bytes: Uint8Array,
  ) {
    this.language = languageOf(path);
    this.frontmatter = this.language === 'markdown' ? locateFrontmatter(text) : undefined;
  }

  get data(): DataNode | undefined {
    return this.parsed().root;
  }

  /** Whether the file parsed completely, so that a key which `data` lacks is really missing. */
  get isSound(): boolean {
    return this.frontmatter?.closed !== false && !this.parsed().error;
  }

  get bodyStart(): number {
    return this.frontmatter?.bodyStart ?? 0;
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }
}

/** Like `memoizeWeak`, for a view that holds a file's data. That of a large file is made again when it was dropped. */
export function dataView<View>(compute: (document: Document) => View): (document: Document) => View {
  const kept = memoizeWeak(compute);
  return (document) => (isLargeData(document) ? recentView(document, compute) : kept(document));
}

const tableOf = dataView(({ text }) => parseCsv(text));

export function isLargeData({ text, language }: Document): boolean {
  return text.length > LARGE_DATA && ['yaml', 'toml', 'json', 'csv'].includes(language);
}

function parse({ language, text, frontmatter }: Document): ParsedData {
  if (language === 'yaml') return parseYaml(text);
  if (language === 'toml') return parseToml(text);
  if (language === 'json') return parseJson(text);
  return frontmatter ? parseYaml(text, frontmatter) : NO_DATA;
}

/** Whoever keeps this does not keep the tree. */
function withoutTree(document: Document): ParsedData {
  const { error } = recentView(document, parse);
  return {
    ...(error && { error }),
    get root() {
      return recentView(document, parse).root;
    },
  };
}

/** A byte order mark does not change how bmad-lint reads a file, but some of BMAD's programs fail on it. */
export function hasByteOrderMark({ bytes }: Document): boolean {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
}
