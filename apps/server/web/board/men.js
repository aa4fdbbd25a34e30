// The layer of pieces and portals. Nodes are kept from position to position, so that they can glide.
import { prefersStillness, set, svg } from '../dom.js';
import { drawings, stamp, transform } from './art.js';
import { along, length } from './route.js';

/** @import { Geometry, Men, Point } from './art.js' */
/** @import { Way } from './route.js' */
/** @typedef {{ name: string, node: SVGUseElement, frame: number }} Man */

export class MenLayer {
  element = svg('g', { class: 'men' });
  /** @type {Map<string, Man>} */
  #men = new Map();
  /** @type {Man | undefined} */
  #held;
  #geometry;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#geometry = geometry;
  }

  /**
   * Shows a position. What left the start of one of `ways` glides along it.
   * @param {Men} men
   * @param {Way[]} ways
   */
  show(men, ways) {
    const wanted = drawings(men);
    let duration = 0;
    for (const way of ways) {
      const [from, to] = [way.route[0], way.route[way.route.length - 1]];
      const man = this.#men.get(from);
      if (!man || wanted.get(from) === man.name) continue;
      const isDropped = man === this.#held;
      if (isDropped) this.#held = undefined;
      duration = isDropped || prefersStillness() ? 0 : Math.min(650, 170 + 60 * length(way));
      this.#remove(to, duration);
      this.#men.delete(from);
      if (wanted.has(to)) this.#men.set(to, man);
      this.#glide(man, way, duration, !wanted.has(to));
    }
    for (const space of this.#men.keys()) if (!wanted.has(space)) this.#remove(space, duration);
    for (const [space, name] of wanted) {
      const man = this.#men.get(space) ?? {
        name,
        node: stamp(name, this.#geometry.at(space)),
        frame: 0,
      };
      if (!man.node.parentNode) this.element.append(man.node);
      if (man.name !== name) set(man.node, { href: `#${name}` });
      if (man.node.dataset.space !== space) man.node.dataset.space = space;
      this.#men.set(space, Object.assign(man, { name }));
    }
  }

  /**
   * Carries the man of `space` under the pointer.
   * @param {string} space
   * @param {Point} point
   * @param {number} scale
   */
  hold(space, point, scale) {
    const man = this.#men.get(space);
    if (!man) return;
    if (this.#held !== man) this.element.append(man.node);
    this.#held = man;
    cancelAnimationFrame(man.frame);
    set(man.node, { transform: transform(point, scale * this.#geometry.at(space).piece_size) });
  }

  /** @param {string} space */
  has(space) {
    return this.#men.has(space);
  }

  /** Puts a carried man back, unless a move has placed it meanwhile. */
  release() {
    const place = this.#geometry.at(this.#held?.node.dataset.space ?? '');
    if (this.#held) set(this.#held.node, { transform: transform(place.center, place.piece_size) });
    this.#held = undefined;
  }

  /** @param {string} space @param {number} delay how long its captor takes to arrive */
  #remove(space, delay) {
    const node = this.#men.get(space)?.node;
    this.#men.delete(space);
    if (!node) return;
    if (this.#held?.node === node) this.#held = undefined;
    delete node.dataset.space;
    node.animate({ opacity: [1, 1, 0] }, delay).onfinish = () => node.remove();
  }

  /** @param {Man} man @param {Way} way @param {number} duration @param {boolean} vanishes */
  #glide(man, way, duration, vanishes) {
    const start = performance.now();
    cancelAnimationFrame(man.frame);
    if (vanishes) delete man.node.dataset.space;
    this.element.append(man.node);
    const step = () => {
      const time = duration ? Math.min(1, (performance.now() - start) / duration) : 1;
      const eased = (1 - Math.cos(Math.PI * time)) / 2;
      const { center, size } = along(this.#geometry, way, eased * length(way));
      const sinking = vanishes ? ` rotate(${200 * time ** 4}) scale(${1 - time ** 4})` : '';
      set(man.node, { transform: transform(center, size) + sinking });
      if (time < 1) man.frame = requestAnimationFrame(step);
      else if (vanishes) man.node.remove();
    };
    step();
  }
}
