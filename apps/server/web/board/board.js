// A board on the screen. It shows what it is told to and knows no rule.
import { fill, h, set, svg } from '../dom.js';
import { VIEW_BOX, backdrop, stamp, transform } from './art.js';
import { MenLayer } from './men.js';
import { arrow, path } from './route.js';
import { Sketch } from './sketch.js';

/** @import { BoardView, VortexView } from '../protocol.js' */
/** @import { Geometry, Men, Point } from './art.js' */
/** @import { Way } from './route.js' */
/**
 * What the user is doing, drawn over the position.
 * @typedef {object} Marks
 * @property {'move' | 'premove' | 'scout'} mode
 * @property {string} [selected]
 * @property {string[]} targets
 * @property {string} [aim] the target under the pointer
 * @property {Way} [way] the route to it
 * @property {string[]} premove
 */

/** @typedef {{ way: Way, kind: 'best' | 'other' | 'better' | 'threat' }} Arrow */

/**
 * Each layer is an element of its own, so that a moving piece does not repaint the board.
 * @param {string} name
 */
const layer = (name) =>
  svg('svg', { class: `layer ${name}`, viewBox: VIEW_BOX, 'aria-hidden': 'true' });

/** The name of every space, for those who prefer to see it. @param {Geometry} geometry */
const spaceNames = ({ spaces }) =>
  svg(
    'g',
    { class: 'space-names' },
    spaces.map(({ square, center: { x, y }, piece_size: size }) =>
      svg('text', { x, y, 'font-size': Math.min(30, 0.5 * size) }, square),
    ),
  );

export class Board {
  #backdrop = layer('backdrop');
  #whirl = layer('whirl');
  #front = layer('front');
  #state = svg('g');
  #below = svg('g');
  #bars = svg('g');
  #spots = { goal: svg('g'), fault: svg('g') };
  #shafts = svg('g');
  #heads = svg('g');
  #badge = svg('g');
  #above = svg('g');
  #cursor = svg('path', { class: 'cursor' });
  /** @type {Set<string>} */
  #occupied = new Set();
  /** @type {Path2D[]} */
  #outlines = [];
  #probe = h('canvas').getContext('2d');
  element = h('div', { class: 'board' }, this.#backdrop, this.#whirl, this.#front);
  sketch = new Sketch(this);
  /** A man is picked up, or a premove is set. */
  isChoosing = false;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
    this.men = this.setGeometry(geometry);
  }

  /**
   * Turns the board, and leaves it empty until the next `show`.
   * @param {Geometry} geometry
   * @returns {MenLayer}
   */
  setGeometry(geometry) {
    this.geometry = geometry;
    this.men = new MenLayer(geometry);
    this.#outlines = geometry.spaces.map((place) => new Path2D(place.outline));
    fill(this.#backdrop, backdrop(geometry), spaceNames(geometry));
    fill(this.#whirl, this.#backdrop.querySelector('[href="#vortex"]'));
    fill(
      this.#front,
      this.#state,
      this.#spots.fault,
      this.#spots.goal,
      this.#below,
      this.#shafts,
      this.sketch.under,
      this.men.element,
      this.#heads,
      this.sketch.over,
      this.#bars,
      this.#badge,
      this.#above,
      this.#cursor,
    );
    this.element.classList.toggle('round', geometry.round);
    return this.men;
  }

  /**
   * @param {Men & Partial<BoardView>} view
   * @param {Way[]} ways what to animate
   * @param {VortexView} [vortex] as it stands for the viewer
   */
  show(view, ways, vortex) {
    const { at } = this.geometry;
    const last = view.last_move;
    this.#occupied = new Set(view.pieces.map((piece) => piece.space));
    fill(
      this.#state,
      last &&
        [last.from, last.to].map((space) => this.#tint(space, space === '@' ? 'last rim' : 'last')),
      last &&
        last.route.length > 2 &&
        (this.geometry.round || typeof last.transit === 'number') &&
        svg('path', { class: 'trail', d: path(this.geometry, last) }),
      view.checks?.map((check) => stamp('check', at(check.king))),
    );
    const isBarred = vortex?.open === false && !this.#occupied.has('@');
    this.element.classList.toggle('barred', isBarred);
    fill(
      this.#bars,
      isBarred && [this.#padlock('@'), ...vortex.barred_by.map((space) => this.#padlock(space))],
    );
    this.men.show(view, ways);
    this.sketch.follow(view);
  }

  /** @param {Marks} marks */
  mark({ mode, selected, targets, aim, way, premove }) {
    this.isChoosing = selected !== undefined || premove.length > 0;
    fill(
      set(this.#below, { class: mode }),
      premove.map((space) => this.#tint(space, 'queued')),
      [selected, aim].map((space) => space && this.#tint(space, 'chosen')),
      way && svg('path', { class: 'route', d: path(this.geometry, way) }),
    );
    fill(
      set(this.#above, { class: mode }),
      targets.map((space) => {
        const { center, piece_size: size } = this.geometry.at(space);
        const shape = space === '@' ? 'halo' : this.#occupied.has(space) ? 'ring' : 'dot';
        const r = shape === 'dot' ? 4 + size / 9 : size / 2;
        return svg('circle', {
          class: `target ${shape}`,
          'data-target': space,
          cx: center.x,
          cy: center.y,
          r,
        });
      }),
    );
  }

  /** Shafts pass under the pieces, and hide none. @param {Arrow[]} arrows */
  showArrows(arrows) {
    fill(this.#shafts);
    fill(this.#heads);
    for (const { way, kind } of arrows) {
      const width = (this.geometry.round ? 13 : 18) * (kind === 'other' ? 0.7 : 1);
      const { shaft, head } = arrow(this.geometry, way, width);
      const ends = `${way.route[0]}${way.route.at(-1)}`;
      this.#shafts.append(svg('path', { class: `shaft ${kind}`, d: shaft, 'stroke-width': width }));
      this.#heads.append(svg('path', { class: `arrow ${kind}`, d: head, 'data-arrow': ends }));
    }
  }

  /** @param {string[]} spaces @param {'goal' | 'fault'} kind */
  spotlight(spaces, kind) {
    fill(
      this.#spots[kind],
      spaces.map((space) => this.#tint(space, kind)),
    );
  }

  /**
   * Pins a judgement to the piece that has moved.
   * @param {string | undefined} space
   * @param {{ sign: string, name: string } | undefined} glyph
   */
  badge(space, glyph) {
    if (!space || !glyph) return void fill(this.#badge);
    const { center, piece_size: size } = this.geometry.at(space);
    const place = transform({ x: center.x - size * 0.33, y: center.y - size * 0.3 }, 20 + size / 5);
    fill(
      set(this.#badge, { class: 'glyph', 'data-glyph': glyph.name, transform: place }),
      svg('circle', { r: 50 }),
      svg('text', { y: 23 }, glyph.sign),
    );
  }

  /**
   * Shows where the keyboard is.
   * @param {string} space
   */
  point(space) {
    set(this.#cursor, { d: this.geometry.at(space).outline });
  }

  /**
   * A pointer's place in the board's own units.
   * @param {PointerEvent} event
   * @returns {Point}
   */
  locate(event) {
    const { left, top, width } = this.element.getBoundingClientRect();
    return {
      x: ((event.clientX - left) / width) * 1000 - 500,
      y: ((event.clientY - top) / width) * 1000 - 500,
    };
  }

  /** @param {Point} point @returns {string | undefined} */
  spaceAt({ x, y }) {
    return this.geometry.spaces.find((_, index) =>
      this.#probe?.isPointInPath(this.#outlines[index], x, y),
    )?.square;
  }

  /** @param {string} space */
  isOccupied(space) {
    return this.#occupied.has(space);
  }

  /**
   * The closest of `spaces` within `pixels` of a point.
   * @param {Point} point
   * @param {string[]} spaces
   * @param {number} pixels
   */
  nearest({ x, y }, spaces, pixels) {
    const distance = (/** @type {string} */ space) => {
      const { center } = this.geometry.at(space);
      return Math.hypot(center.x - x, center.y - y);
    };
    const reach = (pixels * 1000) / this.element.clientWidth;
    return spaces
      .filter((space) => distance(space) <= reach)
      .sort((a, b) => distance(a) - distance(b))
      .at(0);
  }

  /** @param {string} space @param {string} kind */
  #tint(space, kind) {
    return svg('path', { class: kind, d: this.geometry.at(space).outline });
  }

  /**
   * A large one on the Vortex, or a small one on the shoulder of a piece that bars it.
   * @param {string} space
   */
  #padlock(space) {
    const { center, piece_size: size } = this.geometry.at(space);
    const place =
      space === '@'
        ? transform(center, 84)
        : transform({ x: center.x + size * 0.33, y: center.y - size * 0.3 }, 26);
    return svg(
      'g',
      { class: 'padlock', 'data-bars': space, transform: place },
      svg('circle', { r: 50 }),
      svg('path', { class: 'shackle', d: 'M-13-4v-11a13 13 0 0 1 26 0v11' }),
      svg('rect', { x: -23, y: -7, width: 46, height: 35, rx: 6 }),
    );
  }
}
