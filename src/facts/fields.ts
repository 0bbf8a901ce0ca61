import {
  contentSpan,
  type DataNode,
  type Document,
  dataView,
  type Fence,
  type Span,
  spanAt,
  walkData,
} from '../syntax/index.js';

/** A string in structured data, or a CSV cell. The span covers it without its quotes. */
export interface Field extends Span {
  /** The key that holds it, directly or through a list. For a CSV cell, the column's name. */
  readonly key: string;
  /** The keys that lead to it, joined by dots, with no list indexes. */
  readonly keyPath: string;
  readonly value: string;
}

/** The structured part of a file. What lies in `region` and in no field is a key or a comment. */
export interface Structure {
  readonly region: Span;
  /** In the order of the text. */
  readonly fields: readonly Field[];
  /** The code fence that is an agent's definition, and so is not an example. */
  readonly definition: Fence | undefined;
}

const V4_AGENT = /^(?:agent|activation-instructions|dependencies):/m;

export const structureOf: (document: Document) => Structure = dataView((document: Document) => {
  const whole = { start: 0, end: document.text.length };
  if (document.language === 'csv') return { region: whole, fields: cellsOf(document), definition: undefined };
  const fences = /(?:^|\/)agents\//.test(document.path) ? document.outline().fences : [];
  const yaml = fences.find(({ language }) => /^ya?ml$/.test(language));
  if (yaml && V4_AGENT.test(document.slice(yaml)))
    return { region: yaml.content, fields: stringsIn(document.yamlIn(yaml).root), definition: yaml };
  const xml = fences.find(({ language }) => language === 'xml');
  const isProse = ['markdown', 'xml', 'text'].includes(document.language);
  return {
    region: isProse ? { start: 0, end: document.bodyStart } : whole,
    fields: stringsIn(document.data),
    definition: xml && /^[ \t]*<agent\s/m.test(document.slice(xml)) ? xml : undefined,
  };
});

/**
 * `comment` covers comments in Markdown and in data, and also the keys of data. `fence` covers every code fence except
 * an agent's definition.
 */
export type Place = 'field' | 'comment' | 'fence' | 'prose';

export function placeAt(document: Document, offset: number): Place {
  const { region, fields, definition } = structureOf(document);
  if (offset >= region.start && offset < region.end) return spanAt(fields, offset) ? 'field' : 'comment';
  const { fences, comments } = document.outline();
  if (spanAt(comments, offset)) return 'comment';
  return (spanAt(fences, offset) ?? definition) === definition ? 'prose' : 'fence';
}

/** Whether the text is addressed to the agent. It is not in a comment, a key or an example's code fence. */
export function isAddressed(document: Document, { start }: Span): boolean {
  return ['field', 'prose'].includes(placeAt(document, start));
}

function stringsIn(root: DataNode | undefined): Field[] {
  const fields: Field[] = [];
  walkData(root, (node, path) => {
    if (node.type !== 'scalar' || typeof node.value !== 'string') return;
    const keys = path.filter((key) => typeof key === 'string');
    const { start, end } = contentSpan(node);
    fields.push({ start, end, key: keys.at(-1) ?? '', keyPath: keys.join('.'), value: node.value });
  });
  // An alias repeats its anchor's strings, and a TOML table can be reopened further down.
  return fields.sort((a, b) => a.start - b.start).filter((field, index) => field.start !== fields[index - 1]?.start);
}

function cellsOf(document: Document): Field[] {
  const { header, rows } = document.csv();
  const columns = header?.cells.map((cell) => cell.value.trim()) ?? [];
  return rows.flatMap((row) =>
    row.cells.map(({ start, end, value }, index) => {
      const key = columns[index] ?? '';
      return { start, end, key, keyPath: key, value };
    }),
  );
}
