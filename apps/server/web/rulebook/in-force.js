// Showing the house rules that a game, a board or a tournament is played under.
import { loadArt } from '../board/art.js';
import { openDialog } from '../dialog.js';
import { h } from '../dom.js';
import { icon } from '../icons.js';
import { describeHouse, houseRulesOf } from './book.js';

/** @import { HouseRuleView } from '../protocol.js' */
/** @import { Ruleset } from './book.js' */

/** A house rule's picture, name and sentence. @param {HouseRuleView} rule */
export function explanation({ id, name, summary, example }) {
  const picture = h('img', { alt: example, title: example, width: 84, height: 84 });
  loadArt(`house-${id}.svg`).then(
    (text) => (picture.src = `data:image/svg+xml,${encodeURIComponent(text)}`),
    () => picture.remove(),
  );
  return [h('span', {}, h('strong', {}, name), h('span', { class: 'muted' }, summary)), picture];
}

/** @param {Ruleset} ruleset */
const explanations = (ruleset) =>
  h(
    'ul',
    { class: 'house-list' },
    houseRulesOf(ruleset).map((rule) => h('li', { class: 'house-rule' }, explanation(rule))),
  );

/** For whoever is about to join. @param {Ruleset} ruleset */
export const houseNotice = (ruleset) =>
  ruleset.house.length > 0 &&
  h(
    'section',
    { class: 'house-notice', 'aria-label': 'House rules' },
    h('p', {}, icon('house'), 'It is played with house rules'),
    explanations(ruleset),
  );

/** A line that names them, and explains them when it is pressed. @param {Ruleset} ruleset */
export const houseBanner = (ruleset) =>
  ruleset.house.length > 0 &&
  h(
    'button',
    { class: 'house-banner', onclick: () => openDialog('House rules', explanations(ruleset)) },
    icon('house'),
    describeHouse(ruleset),
  );
