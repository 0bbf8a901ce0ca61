// Finds agents, skills and steps by a part of their name.
import type { Item, MapNode, ModuleMap } from '../model.js';
import { choicesIn } from '../scene.js';

const MAX_RESULTS = 30;

export interface Match {
  readonly item: Item;
  readonly step: MapNode | undefined;
}

/** The shortest name comes first, so that one which is typed whole is the one that Enter opens. */
export function matchesIn(map: ModuleMap, query: string): Match[] {
  const words = query.normalize().toLowerCase().split(/\s+/);
  const fits = ({ label }: MapNode): boolean => words.every((word) => label.normalize().toLowerCase().includes(word));
  const items = choicesIn(map);
  return [
    ...items
      .filter(fits)
      .sort((a, b) => a.label.length - b.label.length)
      .map((item) => ({ item, step: undefined })),
    ...items.flatMap((item) =>
      (item.steps?.nodes ?? []).filter((step) => step.kind === 'step' && fits(step)).map((step) => ({ item, step })),
    ),
  ];
}

/** Users' text goes into the page only as the text of an element. */
export function element(tag: string, text: string, onClick?: () => void): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, onclick: onClick ?? null });
}

export function resultsOf(matches: readonly Match[], choose: (match: Match) => void): HTMLElement[] {
  const buttons = matches.slice(0, MAX_RESULTS).map((match) => {
    const { item, step } = match;
    return element('button', step ? `${item.label} › ${step.label}` : item.label, () => choose(match));
  });
  if (matches.length === 0) return [element('p', 'Nothing has such a name.')];
  return matches.length > MAX_RESULTS
    ? [...buttons, element('p', `and ${matches.length - MAX_RESULTS} more`)]
    : buttons;
}
