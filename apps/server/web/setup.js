// The dialog that sets up a game.
import { figure } from './board/art.js';
import { openDialog } from './dialog.js';
import { capitalise, h, messageOf } from './dom.js';
import { CLOCKS, LEVELS, choice, clockChoice, nameInput, tick } from './fields.js';
import { loadProgress, progressIn } from './learning/progress.js';
import { OddsField } from './odds.js';
import { noteRealBoard } from './play/caller.js';
import { gameRoute } from './router.js';
import { rulesOf } from './rulebook/book.js';
import { HouseSwitches, rememberRules, usualRules } from './rulebook/switches.js';
import { recall, remember } from './storage.js';
import { keepTicket } from './tickets.js';
import { VARIANTS } from './variants.js';

/** @import { Color, HouseRuleId, NewGame, SeatRequest, VariantId } from './protocol.js' */
/** @typedef {'computer' | 'link' | 'here'} Opponent */

const OPPONENTS = { computer: 'Computer', link: 'By link', here: 'On this device' };

/**
 * @param {import('./transport/types.js').Transport} transport
 * @param {VariantId} variant
 * @param {Opponent} opponent
 * @param {{ fen: string, turn: Color, players: Color[], house: HouseRuleId[] }} [position] to start from
 */
export function openSetup(transport, variant, opponent, position, { isRealBoard = false } = {}) {
  const { name } = VARIANTS[variant];
  const colors = position?.players ?? rulesOf(variant).players;
  const opponents = Object.entries(OPPONENTS).filter(
    ([kind]) => transport.hasServer || kind !== 'link',
  );
  const others = colors.slice(1).map((_, index) => `opponent-${index}`);
  const legends = others.length > 1 ? ['Second player', 'Third player'] : ['Opponent'];
  const level = choice(
    'Computer’s level (1 is the easiest)',
    'level',
    recall('level', '2'),
    LEVELS.map((each) => [each, each]),
  );
  const color = choice(
    'Your colour',
    'color',
    position?.turn ?? (opponent === 'link' || colors.length > 2 ? '' : 'white'),
    [
      ...colors.map(
        (each) =>
          /** @type {[string, Element, string]} */ ([
            each,
            figure(`${each}-king`),
            capitalise(each),
          ]),
      ),
      ['', 'Random'],
    ],
  );
  const switches = new HouseSwitches(
    position ? { variant, house: position.house } : usualRules(variant),
  );
  const odds = position ? undefined : new OddsField(legends);
  const nickname = nameInput({ placeholder: 'Anonymous' });
  const hasAccount = Boolean(transport.community?.accountName());
  const listed = tick('List it for anyone to join or watch', { name: 'public' });
  const rated = tick('Rated', { name: 'rated' });
  const resigns = tick('The computer may resign', {
    name: 'resigns',
    checked: recall('resigns', '') !== '',
  });
  const problem = h('p', { class: 'problem', role: 'alert' });
  const start = h('button', { class: 'primary big pinned', autofocus: true });
  const form = h(
    'form',
    {},
    others.map((field, index) => choice(legends[index], field, opponent, opponents)),
    level,
    resigns,
    color,
    clockChoice(recall('clock', '')),
    odds?.element,
    switches.element,
    !hasAccount && h('label', { class: 'field' }, 'Your name', nickname),
    hasAccount && !position && rated,
    transport.hasServer && listed,
    problem,
    start,
  );
  const value = (/** @type {string} */ field) => String(new FormData(form).get(field) ?? '');

  function adapt() {
    const kinds = others.map(value);
    level.hidden = resigns.hidden = !kinds.includes('computer');
    rated.hidden = kinds.some((kind) => kind !== 'link');
    start.textContent = kinds.includes('link') ? 'Create the link' : 'Start the game';
  }

  /** @returns {Promise<NewGame>} */
  async function request() {
    const own = {
      name: value('name').trim() || undefined,
      color: /** @type {Color} */ (value('color')) || undefined,
    };
    /** @type {Record<string, SeatRequest | undefined>} */
    const kinds = { computer: { level: Number(value('level')) }, here: {} };
    const asked = [own, ...others.map((field) => kinds[value(field)])];
    const { fen, seats } = (await odds?.apply(transport, switches.chosen, asked)) ?? {
      fen: position?.fen,
      seats: asked,
    };
    return {
      ...switches.chosen,
      fen,
      // Otherwise a rematch would hand the odds to somebody else.
      keep_seats: Boolean(fen) && !position,
      seats: seats.flatMap((seat) => seat ?? []),
      clock: CLOCKS[value('clock')],
      public: value('public') !== '',
      rated: !rated.hidden && value('rated') !== '',
      computer_resigns: value('resigns') !== '',
    };
  }

  async function suggestLevel() {
    const own = progressIn(await loadProgress(transport).catch(() => undefined), variant);
    if (!own?.levels.length) return;
    const [legend] = level.children;
    legend.textContent = `Computer’s level (your results suggest ${own.suggested_level})`;
  }

  form.addEventListener('change', adapt);
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    for (const field of ['level', 'clock', 'resigns']) remember(field, value(field));
    if (nickname.isConnected) remember('name', value('name').trim());
    if (!position) rememberRules(switches.chosen);
    start.disabled = true;
    try {
      const { id, token } = await transport.create(await request());
      if (isRealBoard) noteRealBoard(id);
      keepTicket(id, token);
      location.hash = gameRoute(id);
    } catch (error) {
      problem.textContent = messageOf(error);
      start.disabled = false;
    }
  });
  adapt();
  void suggestLevel();
  openDialog(position ? 'Play from this position' : `New game of ${name}`, form);
}
