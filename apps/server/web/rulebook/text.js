// The rules to read, with this project's rulings told from what the publisher says.
import { openDialog } from '../dialog.js';
import { h } from '../dom.js';
import { VARIANTS } from '../variants.js';
import { rulesOf, rulesetOf } from './book.js';
import { houseSwitch, rememberRules, usualRules } from './switches.js';

/** @import { HouseRuleView, Sentence, VariantId } from '../protocol.js' */
/** @import { Ruleset } from './book.js' */

export const RULINGS_KEY =
  'What is marked as a ruling is our decision, where the publisher is silent or can be read in two ways. The rest is the publisher’s.';

/** In a dialog, so that a player who is reading need not leave their game. @param {VariantId} variant @param {HouseRuleView} rule */
function openSwitch(variant, rule) {
  const { box, element } = houseSwitch(rule, usualRules(variant).house.includes(rule.id));
  box.addEventListener('change', () => {
    const others = usualRules(variant).house.filter((id) => id !== rule.id);
    rememberRules(rulesetOf(variant, box.checked ? [...others, rule.id] : others));
  });
  const note = `Tick it to use it in the games of ${VARIANTS[variant].name} that you set up from now on.`;
  openDialog('House rule', element, h('p', { class: 'muted small' }, note));
}

/** A house rule that is in force takes the place of its ruling. @param {Sentence} sentence @param {Ruleset} ruleset */
function passage({ text, ruling, house: id }, { variant, house }) {
  if (!ruling) return h('span', {}, text, ' ');
  const rule = rulesOf(variant).house.find((each) => each.id === id);
  const isInForce = rule && house.includes(rule.id);
  const link =
    rule &&
    h(
      'button',
      { class: 'link', onclick: () => openSwitch(variant, rule) },
      isInForce ? rule.name : `Other reading: ${rule.name}`,
    );
  const [mark, words] = isInForce ? ['House rule:', rule.summary] : ['Ruling:', text];
  const style = isInForce ? 'ruling in-force' : 'ruling';
  return h('span', { class: style }, h('b', {}, mark), ' ', words, ' ', link, ' ');
}

/** @param {Ruleset} ruleset @param {string} [rule] an id, for only the topic that names it */
export const rulesList = (ruleset, rule) =>
  h(
    'dl',
    { class: 'rules' },
    rulesOf(ruleset.variant)
      .topics.filter(({ rules }) => !rule || rules.split(', ').includes(rule))
      .flatMap(({ title, sentences }) => [
        h('dt', {}, title),
        h(
          'dd',
          {},
          sentences.map((sentence) => passage(sentence, ruleset)),
        ),
      ]),
  );

/** The list, and what its marks mean if it has any. @param {Ruleset} ruleset */
export function explainedRules(ruleset) {
  const list = rulesList(ruleset);
  return [list, list.querySelector('.ruling') && h('p', { class: 'muted small' }, RULINGS_KEY)];
}
