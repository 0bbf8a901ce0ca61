// One HTML page that holds the map's data and its script, and may load nothing else.
import { GENERATOR_MARK, loadCrypto } from '../../util/index.js';
import type { Opening } from './model.js';
import { escaped } from './svg.js';
import { coloursOf, PALETTES, SHAPES } from './theme.js';

const THEMES = Object.entries(PALETTES).map(([name, palette]) => {
  const variables = Object.entries(palette).map(([part, colour]) => `--${part}: ${colour};`);
  return `[data-theme=${name}] { color-scheme: ${name}; ${variables.join(' ')} }\n${coloursOf(palette, `[data-theme=${name}]`)}`;
});

const STYLE = `
html, body { height: 100%; margin: 0; padding: 0; }
body { display: flex; flex-direction: column; font: 13px system-ui, sans-serif; color: var(--text); background: var(--page); }
[hidden] { display: none !important; }
header, footer, #about { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; padding: 6px 10px; }
header { border-bottom: 1px solid var(--aside); }
footer { border-top: 1px solid var(--aside); color: var(--quiet); font-size: 12px; }
footer span { display: flex; align-items: center; gap: 3px; }
h1 { flex: 1 1 90px; margin: 0; font-size: 15px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
button, input, select { font: inherit; color: inherit; background: var(--aside); border: 1px solid transparent; border-radius: 4px; padding: 3px 8px; }
button { cursor: pointer; }
button:hover, button[aria-pressed=true] { border-color: var(--line); }
#about { color: var(--quiet); padding-bottom: 0; overflow-wrap: anywhere; max-height: 4.2em; overflow-y: auto; flex: none; }
#about button { background: none; padding: 0; border: 0; color: var(--loop); text-align: left; }
#finder { position: relative; }
#search { width: clamp(96px, 20vw, 130px); }
#results { position: absolute; right: 0; top: 100%; z-index: 1; width: min(340px, 60vw); max-height: 60vh; overflow: auto; background: var(--page); border: 1px solid var(--line); border-radius: 4px; }
#results > * { display: block; box-sizing: border-box; width: 100%; margin: 0; padding: 4px 8px; background: none; text-align: left; overflow-wrap: anywhere; }
#results button:focus { background: var(--plain); }
main { flex: 1; min-height: 0; display: grid; overflow: auto; cursor: grab; user-select: none; outline: 0; }
main > * { margin: auto; }
[data-box] { cursor: pointer; outline: 0; }
main .box:hover rect, main .box:focus rect, main .box.found rect { stroke: var(--loop) !important; stroke-width: 3; }
main .note:hover text, main .note:focus text { text-decoration: underline; }
main.searching .box:not(.found), main.searching .arrow { opacity: 0.35; }`;

/** @param script The bundle of `browser/main.ts`. */
export function pageOf(opening: Opening, script: string): string {
  const hash = loadCrypto().createHash('sha256').update(script).digest('base64');
  return `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8" ${GENERATOR_MARK}>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<title>Map of ${escaped(opening.map.title)}</title>
<style>${SHAPES}\n${THEMES.join('\n')}${STYLE}</style>
<body>
<header>
<button id="back" title="Back to the whole module (Esc)">← Module</button>
<h1></h1>
<select id="module" aria-label="Module"></select>
<div id="finder"><input id="search" type="search" placeholder="Search ( / )" aria-label="Search agents, skills and steps" autocomplete="off"><div id="results" hidden></div></div>
<span><button id="out" aria-label="Zoom out" title="Zoom out (-)">−</button> <button id="fit" title="Fit to the window (0)">Fit</button> <button id="in" aria-label="Zoom in" title="Zoom in (+)">+</button></span>
<button id="theme" aria-label="Switch between light and dark" title="Switch between light and dark">◐</button>
</header>
<div id="about"></div>
<main tabindex="-1"><noscript>This map needs JavaScript. <code>bmad-lint graph --format svg</code> draws one that does not.</noscript></main>
<footer><button id="unfold" title="Resume routes, and calls that many steps make (u)"></button><span id="legend" style="display: contents"></span></footer>
<script id="data" type="application/json">${JSON.stringify(opening).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</html>`;
}
