// The screen that creates a tournament, and lists this browser's own.
import { fill, h } from '../dom.js';
import { CLOCKS, choice, clockChoice } from '../fields.js';
import { keepPass, passes } from '../passes.js';
import { rulesOf } from '../rulebook/book.js';
import { HouseSwitches, rememberRules, usualRules } from '../rulebook/switches.js';
import { tournamentRoute } from '../tournament-links.js';
import { VARIANTS, VARIANT_IDS, chosenVariant } from '../variants.js';
import { answersOf, field, hint, sendingForm } from './controls.js';
import { create } from './host.js';
import { FORMATS, SCORINGS } from './words.js';

/** @import { FormatId, NewTournament, ScoringId, VariantId } from '../protocol.js' */

/** @type {Record<string, string>} */
const ADVICE = {
  swiss: 'Players with like scores meet. It suits any number.',
  'round-robin': 'Every pair meets. At tables of three it suits 9 or 15 players best.',
  'double-round-robin': 'Every pair meets twice. It suits a small field.',
  '2-1-0': 'A win scores 2, but only 1 by checkmate. A draw scores nothing.',
  '1-0.5-0': 'Any win scores 1, and a draw ½.',
  online: 'Players join by a link and play here. Those whom you add by name use a real board.',
  boards: 'You enter the results. Players can join by a link to see their table.',
};

/** @param {import('./controls.js').Answers} answer @returns {NewTournament} */
function request(answer) {
  const online = answer('venue') === 'online';
  return {
    title: answer('title'),
    format: /** @type {FormatId} */ (answer('format')),
    rounds: Number(answer('rounds')) || undefined,
    scoring: /** @type {ScoringId} */ (answer('scoring')) || undefined,
    online,
    clock: online ? CLOCKS[answer('clock')] : undefined,
    no_show_ms: Number(answer('wait')) * 60_000 || undefined,
  };
}

function creationForm() {
  /** A question with a line of advice on the answer chosen. @type {typeof choice} */
  const advised = (legend, name, chosen, options) => {
    const [group, advice] = [choice(legend, name, chosen, options), hint(ADVICE[chosen])];
    group.addEventListener('change', () => fill(advice, ADVICE[answersOf(form)(name)]));
    group.append(advice);
    return group;
  };
  const number = { type: 'number', min: 1, inputmode: 'numeric' };
  const rounds = h(
    'fieldset',
    {},
    field('Rounds', {
      ...number,
      name: 'rounds',
      max: 200,
      placeholder: 'As many as the field needs',
    }),
  );
  const scoring = advised('Points', 'scoring', '2-1-0', Object.entries(SCORINGS));
  const clock = clockChoice('10+5');
  const switches = new HouseSwitches(usualRules(chosenVariant()));
  const wait = h(
    'fieldset',
    {},
    field('Minutes before an absent player forfeits', {
      ...number,
      name: 'wait',
      max: 20_160,
      value: 5,
    }),
  );
  const form = sendingForm(
    [
      field('Title', { name: 'title', maxlength: 120, placeholder: 'Club night' }),
      choice(
        'Game',
        'variant',
        chosenVariant(),
        VARIANT_IDS.map((id) => [id, VARIANTS[id].name]),
      ),
      switches.element,
      advised('Format', 'format', 'swiss', Object.entries(FORMATS)),
      rounds,
      scoring,
      advised('Where the games are played', 'venue', 'online', [
        ['online', 'Online'],
        ['boards', 'On real boards'],
      ]),
      clock,
      wait,
    ],
    'Create the tournament',
    async (answer) => {
      const { id, token } = await create({ ...request(answer), ...switches.chosen });
      rememberRules(switches.chosen);
      keepPass(id, { organiser: token });
      location.hash = tournamentRoute(id);
    },
  );

  function adapt() {
    const answer = answersOf(form);
    const variant = /** @type {VariantId} */ (answer('variant'));
    if (variant !== switches.chosen.variant) switches.show(usualRules(variant));
    // A disabled question is left out of the answers.
    const offer = (/** @type {HTMLFieldSetElement} */ group, /** @type {boolean} */ applies) =>
      (group.disabled = group.hidden = !applies);
    offer(rounds, answer('format') === 'swiss');
    offer(scoring, rulesOf(variant).has_vortex);
    offer(clock, answer('venue') === 'online');
    offer(wait, !clock.disabled && !CLOCKS[answer('clock')]?.days);
  }
  form.addEventListener('change', adapt);
  adapt();
  return form;
}

/** @param {import('../router.js').Stage} stage */
export async function createScreen({ root }) {
  document.title = 'Tournaments · vorchess';
  const mine = passes().map(({ id, title, organiser }) =>
    h(
      'li',
      {},
      h('a', { href: tournamentRoute(id) }, h('bdi', {}, title || 'Tournament')),
      h('span', { class: 'event-tag' }, organiser ? 'Organiser' : 'Player'),
    ),
  );
  root.className = 'event event-new';
  fill(
    root,
    h(
      'header',
      {},
      h('h1', {}, 'Run a tournament'),
      h(
        'p',
        { class: 'muted' },
        'You get a link for the players, and one of your own to run it with.',
      ),
    ),
    h('div', { class: 'card' }, creationForm()),
    mine.length > 0 &&
      h(
        'section',
        { class: 'card', 'aria-label': 'My tournaments' },
        h('h2', {}, 'My tournaments'),
        h('ul', { class: 'event-list' }, mine),
      ),
  );
}
