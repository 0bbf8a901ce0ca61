// The script of the map's page. It runs in a browser, and in the editor's panel.
import { plural, UserError, withCommas } from '../../../util/index.js';
import type { Link } from '../boxes.js';
import type { Item, Opening, Place } from '../model.js';
import { choicesIn, sceneOf } from '../scene.js';
import { legendOf, SAMPLE } from '../svg.js';
import { Canvas } from './canvas.js';
import { element, type Match, matchesIn, resultsOf } from './search.js';

declare const acquireVsCodeApi: (() => { postMessage(place: Place): void }) | undefined;

const ZOOM_STEP = 1.25;

const part = <Kind extends HTMLElement = HTMLElement>(selector: string): Kind =>
  document.querySelector(selector) as Kind;
const [search, modules] = [part<HTMLInputElement>('#search'), part<HTMLSelectElement>('#module')];
const editor = typeof acquireVsCodeApi === 'undefined' ? undefined : acquireVsCodeApi();
const canvas = new Canvas(part('main'), follow);
let { map, chosen }: Opening = JSON.parse(part('#data').textContent ?? '');
let isUnfolded = false;

function itemWith(id: string | undefined): Item | undefined {
  return choicesIn(map).find((item) => item.id === id);
}

function draw(): void {
  const item = itemWith(chosen);
  part('h1').textContent = item?.label ?? (modules.value || map.title);
  part('#back').hidden = !item;
  modules.hidden = item !== undefined || modules.length <= 2;
  part('#about').replaceChildren(...(item ? aboutItem(item) : aboutModule()));
  try {
    const scene = sceneOf(map, item, { ...canvas.room(), isUnfolded }, modules.value || undefined);
    part('#unfold').hidden = scene.folded === 0 && !isUnfolded;
    part('#unfold').textContent = isUnfolded ? 'Fold again' : `Show ${scene.folded} folded`;
    part('#unfold').setAttribute('aria-pressed', String(isUnfolded));
    part('#legend').innerHTML = legendOf(scene)
      .map(({ sample, words }) => `<span><svg class="map" width="${SAMPLE}" height="16">${sample}</svg>${words}</span>`)
      .join('');
    if (scene.boxes.length > 0) canvas.show(scene);
    else canvas.say('This module has no agent, skill or workflow.');
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    canvas.say(error.message);
  }
}

function aboutModule(): HTMLElement[] {
  const items = choicesIn(map).filter(({ module }) => modules.value === '' || module === modules.value);
  const count = (test: (item: Item) => boolean): number => items.filter(test).length;
  const present = (kind: Item['kind']): number => count((item) => item.kind === kind && item.mark !== 'removed');
  const size = `${plural(present('agent'), 'agent')} and ${plural(present('workflow'), 'skill')}. Choose one to look inside.`;
  if (map.base === undefined) return [element('span', size)];
  const marks = (['added', 'edited', 'removed'] as const).map(
    (mark) => `${count((item) => item.mark === mark)} ${mark}`,
  );
  const broken = map.edges.filter((edge) => edge.broken && edge.mark === 'added').length;
  const change = `Since ${map.base}: ${marks.join(', ')}, ${plural(broken, 'reference')} broken.`;
  return [element('span', size), element('strong', change)];
}

function aboutItem({ id, place, tokens }: Item): HTMLElement[] {
  const users = map.edges.flatMap(({ from, to, mark }) => (to === id && mark !== 'removed' && itemWith(from)) || []);
  return [
    ...(place
      ? [editor ? element('button', place.file, () => editor.postMessage(place)) : element('span', place.file)]
      : []),
    ...(tokens === undefined ? [] : [element('span', `A run loads up to ${withCommas(tokens)} tokens.`)]),
    ...(users.length > 0 ? [element('span', 'Used by')] : []),
    ...users.map((user) => element('button', user.label, () => open(user.id))),
  ];
}

function open(id: string | undefined, focused?: string): void {
  [chosen, isUnfolded] = [id, false];
  redraw();
  canvas.focus(focused);
}

function redraw(): void {
  draw();
  canvas.fit();
}

/** An agent or a skill opens in the map. Anything else opens in the editor, or has its place shown. */
function follow({ id, place }: Link): void {
  if (id !== chosen && itemWith(id)) open(id);
  else if (place && editor) editor.postMessage(place);
  else if (place) part('#about > *').textContent = `${place.file}:${place.line}`;
}

function find(query: string): void {
  search.value = query;
  const matches = query.trim() === '' ? undefined : matchesIn(map, query.trim());
  const ids = new Set(matches?.flatMap(({ item, step }) => [item.id, step?.id]));
  const choose = ({ item, step }: Match): void => {
    find('');
    open(item.id, step?.id);
  };
  part('#results').hidden = !matches;
  part('#results').replaceChildren(...(matches ? resultsOf(matches, choose) : []));
  canvas.highlight(matches && ((id) => ids.has(id)));
}

function listModules(): void {
  const names = new Set(choicesIn(map).map(({ module }) => module));
  const { value } = modules;
  modules.replaceChildren(
    new Option('All modules', ''),
    ...[...names].map((name) => new Option(name, name, false, name === value)),
  );
}

const dark = matchMedia('(prefers-color-scheme: dark)');
function followTheme(): void {
  const kind = document.body.dataset.vscodeThemeKind;
  document.documentElement.dataset.theme = (kind ? !kind.endsWith('light') : dark.matches) ? 'dark' : 'light';
}

const ACTIONS: Readonly<Record<string, () => void>> = {
  back: () => open(undefined, chosen),
  in: () => canvas.zoom(ZOOM_STEP),
  out: () => canvas.zoom(1 / ZOOM_STEP),
  fit: () => canvas.fit(),
  unfold() {
    isUnfolded = !isUnfolded;
    redraw();
  },
  theme() {
    const { dataset } = document.documentElement;
    dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark';
  },
};
const KEYS: Readonly<Record<string, string>> = {
  Escape: 'back',
  '+': 'in',
  '=': 'in',
  '-': 'out',
  0: 'fit',
  u: 'unfold',
};

for (const [name, action] of Object.entries(ACTIONS)) part(`#${name}`).addEventListener('click', action);
document.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === '/') search.focus();
  else ACTIONS[KEYS[event.key] ?? '']?.();
  if (event.key === '/') event.preventDefault();
});
part('#finder').addEventListener('keydown', (event) => {
  event.stopPropagation();
  const stops = [search, ...part('#results').querySelectorAll('button')];
  const at = stops.indexOf(event.target as HTMLButtonElement);
  if (event.key === 'ArrowDown' || event.key === 'ArrowUp') stops[at + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  else if (event.key === 'Enter') stops[Math.max(1, at)]?.click();
  else if (event.key === 'Escape') {
    find('');
    canvas.focus(undefined);
  } else return;
  event.preventDefault();
});
search.addEventListener('input', () => find(search.value));
modules.addEventListener('change', redraw);
dark.addEventListener('change', followTheme);
new MutationObserver(followTheme).observe(document.body, { attributeFilter: ['data-vscode-theme-kind'] });
addEventListener('resize', redraw);
// After an edit the editor sends the map again, and what is chosen and the zoom stay as they are.
if (editor)
  addEventListener('message', ({ data }: MessageEvent<Opening>) => {
    map = data.map;
    listModules();
    draw();
  });

// In an editor the map has the editor's theme.
part('#theme').hidden = editor !== undefined;
followTheme();
listModules();
open(chosen);
