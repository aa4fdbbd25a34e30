// Each game's rules in brief and its house rules, as the host states them.
import { loadArt } from '../board/art.js';
import { VARIANT_IDS } from '../variants.js';

/** @import { HouseRuleId, RulesView, VariantId } from '../protocol.js' */
/**
 * A game and the house rules in force. Every view is one.
 * @typedef {{ variant: VariantId, house: HouseRuleId[] }} Ruleset
 */

const book = /** @type {Record<VariantId, RulesView>} */ ({});

/** It comes before any other use of this folder. */
export async function loadRules() {
  const texts = await Promise.all(VARIANT_IDS.map((id) => loadArt(`${id}-rules.json`)));
  VARIANT_IDS.forEach((id, index) => (book[id] ??= JSON.parse(texts[index])));
}

/** @param {VariantId} variant */
export const rulesOf = (variant) => book[variant];

/** Those of the house rules that the game offers, described. @param {Ruleset} ruleset */
export const houseRulesOf = ({ variant, house }) =>
  rulesOf(variant).house.filter(({ id }) => house.includes(id));

/**
 * A game with as many of these house rules as it offers.
 * @param {VariantId} variant @param {HouseRuleId[]} house @returns {Ruleset}
 */
export const rulesetOf = (variant, house) => ({
  variant,
  house: houseRulesOf({ variant, house }).map(({ id }) => id),
});

/** Such as `House rules: Free Castle, Safe entry`; empty if there is none. @param {Ruleset} ruleset */
export function describeHouse(ruleset) {
  const names = houseRulesOf(ruleset).map(({ name }) => name);
  return names.length > 0 ? `House rules: ${names.join(', ')}` : '';
}
