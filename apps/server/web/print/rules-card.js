// The rules of a game on one sheet.
import { startPicture } from '../board/picture.js';
import { h } from '../dom.js';
import { rulesOf, rulesetOf } from '../rulebook/book.js';
import { explainedRules, rulesList } from '../rulebook/text.js';
import { VARIANTS } from '../variants.js';
import { paper } from './paper.js';

/** The game for three only adds to the rules for two, so its card needs the topics of these too. */
const HOW_MEN_MOVE = ['V4', 'V9-V11', 'V5'];

/** @param {import('./paper.js').Order} order */
export async function rulesCard(order) {
  const { variant } = order;
  const { name, pitch } = VARIANTS[variant];
  const forTwo = rulesetOf(variant === 'vorchess3' ? 'vorchess' : variant, order.house);
  const { typing } = rulesOf(forTwo.variant);
  const [list, key] = explainedRules(order);
  if (forTwo.variant !== variant)
    list
      ?.querySelector('dd')
      ?.after(...HOW_MEN_MOVE.flatMap((id) => [...rulesList(forTwo, id).children]));
  list?.append(h('dt', {}, 'Writing moves'), h('dd', {}, typing));
  const opening = h('div', { class: 'opening' }, await startPicture(variant), h('p', {}, pitch));
  return [paper(order, `${name}: the rules`, opening, list, key)];
}
