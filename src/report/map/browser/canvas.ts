// Shows a scene, and lets a person zoom it, drag it and walk it with the arrow keys.
import type { Link } from '../boxes.js';
import type { Scene, Size } from '../layout.js';
import { LEAST_WHOLE_SCALE } from '../overview.js';
import { LEAST_SCALE } from '../steps.js';
import { drawingOf, MARGIN } from '../svg.js';

const SCALES = { least: 0.1, fitted: 1.15, most: 3 };
const SCROLLBAR = 16;
const DIRECTIONS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Canvas {
  private scene: Scene | undefined;
  private scale = 1;

  constructor(
    private readonly frame: HTMLElement,
    choose: (link: Link) => void,
  ) {
    let dragged = 0;
    const chooseAt = ({ target }: Event): void => {
      const link = this.linkOf((target as Element).closest('[data-box]'));
      if (link) choose(link);
    };
    frame.addEventListener('pointerdown', () => {
      dragged = 0;
    });
    frame.addEventListener('pointermove', ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons !== 1 || pointerType !== 'mouse') return;
      dragged += Math.hypot(movementX, movementY);
      frame.scrollBy(-movementX, -movementY);
    });
    frame.addEventListener('click', (event) => dragged < 5 && chooseAt(event));
    frame.addEventListener('keydown', (event) => {
      const direction = DIRECTIONS[event.key];
      if (direction) this.walk(...direction);
      else if (event.key === 'Enter' || event.key === ' ') chooseAt(event);
      else return;
      event.preventDefault();
    });
    const onWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), event);
    };
    frame.addEventListener('wheel', onWheel, { passive: false });
  }

  /** The room for a scene at its natural size. */
  room(): Size {
    return { width: this.frame.offsetWidth - 2 * MARGIN - SCROLLBAR, height: this.frame.offsetHeight - 2 * MARGIN };
  }

  show(scene: Scene): void {
    this.scene = scene;
    const viewBox = [-MARGIN, -MARGIN, scene.width + 2 * MARGIN, scene.height + 2 * MARGIN].join(' ');
    this.frame.innerHTML = `<svg class="map" viewBox="${viewBox}">${drawingOf(scene)}</svg>`;
    for (const element of this.links()) {
      element.setAttribute('role', 'button');
      element.tabIndex = element.matches('.box[data-box="0"]') ? 0 : -1;
    }
    this.resize(this.scale);
  }

  say(message: string): void {
    this.scene = undefined;
    this.frame.replaceChildren(Object.assign(document.createElement('p'), { textContent: message }));
  }

  /** A scene is seen whole if it can still be read. Otherwise it fits the width, and scrolls downwards. */
  fit(): void {
    if (!this.scene) return;
    const { width, height, isSideways } = this.scene;
    const across = (this.frame.offsetWidth - SCROLLBAR) / (width + 2 * MARGIN);
    const down = (this.frame.offsetHeight - 2) / (height + 2 * MARGIN);
    this.resize(Math.min(SCALES.fitted, across, down >= (isSideways ? LEAST_WHOLE_SCALE : LEAST_SCALE) ? down : 1));
    this.frame.scrollTo(0, 0);
  }

  /** @param fixed The point that stays where it is. By default it is the middle. */
  zoom(factor: number, fixed?: { clientX: number; clientY: number }): void {
    const svg = this.frame.querySelector('svg');
    if (!svg) return;
    const { x, y, width, height } = this.frame.getBoundingClientRect();
    const { clientX, clientY } = fixed ?? { clientX: x + width / 2, clientY: y + height / 2 };
    const before = svg.getBoundingClientRect();
    this.resize(Math.max(SCALES.least, Math.min(SCALES.most, this.scale * factor)));
    const after = svg.getBoundingClientRect();
    const grown = after.width / before.width;
    this.frame.scrollBy(
      after.x + (clientX - before.x) * grown - clientX,
      after.y + (clientY - before.y) * grown - clientY,
    );
  }

  /** Dims all but the boxes that pass. With no test, nothing is dimmed. */
  highlight(isFound: ((id: string) => boolean) | undefined): void {
    this.frame.classList.toggle('searching', isFound !== undefined);
    for (const element of this.links())
      element.classList.toggle('found', isFound?.(this.linkOf(element)?.id ?? '') ?? false);
  }

  focus(id: string | undefined): void {
    (this.links().find((element) => this.linkOf(element)?.id === id) ?? this.frame).focus();
  }

  private resize(scale: number): void {
    this.scale = scale;
    const svg = this.frame.querySelector('svg');
    svg?.setAttribute('width', String(svg.viewBox.baseVal.width * scale));
    svg?.setAttribute('height', String(svg.viewBox.baseVal.height * scale));
  }

  private links(): SVGElement[] {
    return [...this.frame.querySelectorAll<SVGElement>('[data-box]')];
  }

  private linkOf(element: SVGElement | null): Link | undefined {
    const box = this.scene?.boxes[Number(element?.dataset.box)];
    return element?.dataset.note === undefined ? box : box?.notes[Number(element.dataset.note)];
  }

  /** Moves the focus to the nearest text in that direction, preferring what lies straight ahead. */
  private walk(dx: number, dy: number): void {
    const placeOf = (element: Element): DOMRect => (element.querySelector('text') ?? element).getBoundingClientRect();
    const links = this.links();
    const here = links.find((element) => element === document.activeElement);
    if (!here) {
      links[0]?.focus();
      return;
    }
    const from = placeOf(here);
    const ahead = links.flatMap((element) => {
      const { x, y } = placeOf(element);
      const [forward, sideways] = [(x - from.x) * dx + (y - from.y) * dy, (x - from.x) * dy + (y - from.y) * dx];
      return forward > 2 ? { element, distance: forward + 2 * Math.abs(sideways) } : [];
    });
    ahead.sort((a, b) => a.distance - b.distance)[0]?.element.focus();
  }
}
