// Knows the lines that BMAD's compiler wrote into every agent, which a skill's own activation replaces.
import type { Document, Span } from '../../syntax/index.js';
import { fingerprint, oneLine } from '../../util/index.js';
import { findElement } from './agent.js';

/**
 * The fingerprint of each line of the compiler's start-up steps and menu handlers, from 6.0.0-alpha.7 to 6.2.0.
 * `scripts/checks/boilerplate.js` compares them with a release.
 */
const COMPILER_LINES: ReadonlySet<string> = new Set(
  `1196zpz-102gx92 1386l4k-ni6iy6 13knba4-1ihzzin 14weel5-1gexgp3 17185k3-12v2gdu 1920fhn-1uabitf 1f31gj4-kt40h5
  1f8ohm1-cqvp2q 1g0te0n-qzkiiy 1g5i232-64sy4s 1imfjt9-1x2xcpq 1jp9opk-1jk74qs 1jzzfks-lp5ivi 1klz4yg-1jcmnfe
  1ksvv7k-1i2qc8l 1lahfsf-5fyd1q 1le9osu-1sj5bi9 1ltapym-1fijniu 1n1hken-3n9kyr 1owufra-kfnie7 1p7kobo-rhjfih
  1pnwia6-6816gk 1sp45db-vsqpvc 1t9o0h2-8rnlg5 1tfbe7i-bfq8n3 1traxxc-fkcmrs 1tz0417-mvu2aa 1v0rng7-t1guf8
  1v4czjq-zxtkzr 1wga3bv-9a42ly 1wkqtnf-omfw5x 1wplqpi-1eal6mb 1yiw8er-1qp1gfw 1ytb4m3-4hg4zq 2jo1bm-17onn8c
  2n4vrv-1ia10a1 4k1er4-1tqkeod 8gskse-1hjhxxg 8ypbub-r0hh1d ahdnvv-mqvm5i bf26mc-wdkoa cfrhjp-89h1vm
  czaudt-130uy6o de166k-cuenoc duhksu-7saufz e8xvwk-yyl8sr fe4dkr-zhgkfp fzyp2a-cvw95k g0siwu-1hf2jne
  h90awx-15njhjw htqpa5-1tr723r i37otv-5h0xs0 itki7g-y97c4f kxal9s-1gz3bc9 m0y4z5-1mwg22h oafr0d-1ujy8li
  ox6eu0-19d3f7s pnza4i-6jzwh0 q0m7qa-bjee71 q5o1t7-yh9bdf qb7apg-nvndb5 t4maal-19bs78y ucywz3-bfggk1
  up4mo3-1qqqmth v9qxuf-1iesjj1 xjaoio-1rv4pfh xkvm8z-1bkx5yd yzdfpv-1uwlsvj z0y8nq-1arpvhh zxdoit-2esvbj`.split(/\s+/),
);

/**
 * Whether these are the compiler's words. Spacing, a list marker and the install folder's name do not count.
 *
 * @param code The agent's module. A line that loads another module's settings is not one that the skill replaces.
 */
export function isBoilerplate(line: string, code: string): boolean {
  return COMPILER_LINES.has(lineFingerprint(line, code));
}

export function lineFingerprint(line: string, code: string): string {
  const words = oneLine(line)
    .replace(/^(?:-|\d+\.) /, '')
    .replace(/\/(?:[_.]?bmad|\{bmad_folder\})\/([\w-]+)\//, (path, module: string) =>
      module === code || module === 'core' ? '/MODULE/' : path,
    );
  return fingerprint(words);
}

/** The lines of a start-up step or a menu handler that its author wrote or changed. */
export function authorsLines(text: string, code: string): string {
  if (isBoilerplate(text, code)) return '';
  // A sentence that was wrapped is kept or left out whole.
  return text
    .split(/\n(?![ \t]*[a-z(])/)
    .filter((lines) => !isBoilerplate(lines, code) && !lines.split('\n').every((line) => isBoilerplate(line, code)))
    .join('\n');
}

/** They name the workflow engine, and would no longer be recognised once that path was converted. */
export function standardHandlerLines(document: Document): Span[] {
  const handlers = findElement(document, 'agent') && findElement(document, 'menu-handlers')?.content;
  if (!handlers) return [];
  return [...document.slice(handlers).matchAll(/.+/g)]
    .filter(([line]) => isBoilerplate(line, 'core'))
    .map(({ 0: line, index }) => ({ start: handlers.start + index, end: handlers.start + index + line.length }));
}
