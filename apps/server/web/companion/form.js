// Setting up the next game: who has which king, and how much time.
import { figure } from '../board/art.js';
import { announce, capitalise, h, messageOf } from '../dom.js';
import { choice } from '../fields.js';
import { icon } from '../icons.js';
import { rulesOf } from '../rulebook/book.js';
import { HouseSwitches, rememberRules, usualRules } from '../rulebook/switches.js';
import { variantSelect } from '../variants.js';
import { joined } from '../words.js';
import { changeEvening, drawKings, nameEveryone, orderOfPlay, readEvening } from './evening.js';

/** @import { Color } from '../protocol.js' */
/** @import { Evening, TableGame } from './evening.js' */

/** @param {Color[]} colors @returns {Color[][]} */
const orders = (colors) =>
  colors.length < 2
    ? [colors]
    : colors.flatMap((first) =>
        orders(colors.filter((it) => it !== first)).map((rest) => [first, ...rest]),
      );

/** @param {Evening} evening @returns {Required<Omit<TableGame, 'pgn'>>} */
function nextGame(evening) {
  const { variant, people, bonus, seconds } = evening;
  const colors = orderOfPlay(evening);
  const seated = colors.map((color) => people[rulesOf(variant).players.indexOf(color)]);
  return {
    variant,
    seats: seated.map(({ name }, index) => ({ name, color: colors[index] })),
    clock: {
      initial: seated.map(({ minutes }) => Math.round(minutes * 60_000)),
      increment: bonus === 'increment' ? seconds * 1000 : 0,
      delay: bonus === 'delay' ? seconds * 1000 : 0,
      taps: [],
    },
  };
}

/**
 * Whatever is typed is stored at once.
 * @param {Evening} evening
 * @param {() => void} changed has the form drawn anew
 * @param {(game: TableGame, isRecorded: boolean) => Promise<void>} begin
 */
export function gameForm(evening, changed, begin) {
  const colors = rulesOf(evening.variant).players;
  /** @param {(evening: Evening) => unknown} change */
  const reshape = (change) => {
    changeEvening(change);
    changed();
  };

  /** @param {import('../dom.js').Attributes} attributes @param {(evening: Evening, text: string) => unknown} store */
  function field(attributes, store) {
    const input = h('input', attributes);
    input.addEventListener('input', () => {
      if (input.validity.valid) changeEvening((now) => store(now, input.value.trim()));
    });
    return input;
  }

  const number = { type: 'number', inputmode: 'decimal', required: true };
  const rows = orderOfPlay(evening).map((color) => {
    const index = colors.indexOf(color);
    const { name, minutes } = evening.people[index];
    const army = capitalise(color);
    return h(
      'li',
      {},
      figure(`${color}-king`),
      field(
        { 'aria-label': `${army}’s name`, placeholder: army, value: name, maxlength: 40 },
        (now, text) => (now.people[index].name = text),
      ),
      field(
        {
          ...number,
          'aria-label': `${army}’s minutes`,
          min: 0.1,
          max: 600,
          step: 'any',
          value: minutes,
        },
        (now, text) => (now.people[index].minutes = Number(text)),
      ),
      h('span', { class: 'muted small' }, 'min'),
    );
  });

  function draw() {
    reshape(drawKings);
    const { seats } = nextGame(readEvening());
    announce(joined(seats.map(({ name, color }) => `${name} has ${capitalise(color)}`)));
    document.querySelector('.kings')?.classList.add('drawn');
  }

  /** @type {HTMLSelectElement} */
  const order = h(
    'select',
    {
      id: 'order',
      onchange: () => reshape((now) => (now.order = orders(colors)[order.selectedIndex])),
    },
    orders(colors).map((it) =>
      h('option', { selected: `${it}` === `${evening.order}` }, it.map(capitalise).join(', ')),
    ),
  );
  const bonus = choice('For each move', 'bonus', evening.bonus, [
    ['increment', 'Increment'],
    ['delay', 'Delay'],
  ]);
  bonus.addEventListener('change', () =>
    changeEvening((now) => (now.bonus = value('bonus') === 'delay' ? 'delay' : 'increment')),
  );
  const seconds = field(
    { ...number, min: 0, max: 3600, value: evening.seconds },
    (now, text) => (now.seconds = Number(text)),
  );
  const switches = new HouseSwitches(usualRules(evening.variant));
  switches.element.addEventListener('change', () => rememberRules(switches.chosen));
  const problem = h('p', { class: 'problem', role: 'alert' });
  const form = h(
    'form',
    {},
    variantSelect('Game', evening.variant, (id) => reshape((now) => (now.variant = id))),
    h('ol', { class: 'kings', 'aria-label': 'Players, in the order of play' }, rows),
    colors.length > 2 && h('label', { class: 'field' }, 'Order of play', order),
    h(
      'button',
      { id: 'draw-kings', type: 'button', onclick: draw },
      icon('bag'),
      'Draw the kings from the bag',
    ),
    h('div', { class: 'bonus-row' }, bonus, h('label', { class: 'field' }, 'Seconds', seconds)),
    choice('This device is', 'use', evening.use, [
      ['clock', 'The clock'],
      ['record', 'The score sheet'],
      ['both', 'Both'],
    ]),
    switches.element,
    problem,
    h('button', { class: 'primary big' }, 'Start the game'),
  );
  const value = (/** @type {string} */ name) => String(new FormData(form).get(name) ?? '');

  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const use = value('use');
    changeEvening((now) => nameEveryone(Object.assign(now, { use })));
    const { clock, ...game } = nextGame(readEvening());
    if (new Set(game.seats.map(({ name }) => name.toLowerCase())).size < game.seats.length)
      problem.textContent = 'Two players have the same name, so their points would be mixed up.';
    else
      await begin(use === 'record' ? game : { ...game, clock }, use !== 'clock').catch(
        (error) => (problem.textContent = messageOf(error)),
      );
  });
  return form;
}
