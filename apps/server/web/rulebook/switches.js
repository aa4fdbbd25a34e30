// Choosing house rules, and the choice that this browser remembers for each game.
import { h } from '../dom.js';
import { houseStorage } from '../storage.js';
import { describeHouse, rulesOf, rulesetOf } from './book.js';
import { explanation } from './in-force.js';

/** @import { HouseRuleView, VariantId } from '../protocol.js' */
/** @import { Ruleset } from './book.js' */

/** What new games start with. @param {VariantId} variant */
export const usualRules = (variant) =>
  rulesetOf(variant, Object.values(houseStorage.recall(`house.${variant}`, [])));

/** @param {Ruleset} ruleset */
export function rememberRules({ variant, house }) {
  if (house.length > 0) houseStorage.remember(`house.${variant}`, house);
  else houseStorage.forget(`house.${variant}`);
}

/** @param {HouseRuleView} rule @param {boolean} checked */
export function houseSwitch(rule, checked) {
  const box = h('input', { type: 'checkbox', value: rule.id, checked });
  return { box, element: h('label', { class: 'house-rule' }, box, explanation(rule)) };
}

/** A game's switches, folded away under a line that names those that are on. */
export class HouseSwitches {
  #summary = h('summary');
  #list = h('div', { class: 'house-list' });
  element = h('details', { class: 'house-switches' }, this.#summary, this.#list);
  /** @type {VariantId | undefined} */
  #variant;
  /** @type {HTMLInputElement[]} */
  #boxes = [];

  /** @param {Ruleset} ruleset */
  constructor(ruleset) {
    this.element.addEventListener('change', () => this.#summarise());
    this.show(ruleset);
  }

  /** @returns {Ruleset} */
  get chosen() {
    const house = this.#boxes.filter((box) => box.checked).map((box) => box.value);
    return /** @type {Ruleset} */ ({ variant: this.#variant, house });
  }

  /** @param {Ruleset} ruleset */
  show({ variant, house }) {
    const offered = rulesOf(variant).house;
    if (variant !== this.#variant) {
      const switches = offered.map((rule) => houseSwitch(rule, false));
      [this.#variant, this.#boxes] = [variant, switches.map(({ box }) => box)];
      this.#list.replaceChildren(...switches.map(({ element }) => element));
    }
    offered.forEach(({ id }, index) => (this.#boxes[index].checked = house.includes(id)));
    this.element.hidden = offered.length === 0;
    this.#summarise();
  }

  #summarise() {
    this.#summary.textContent = describeHouse(this.chosen) || 'House rules: none';
  }
}
