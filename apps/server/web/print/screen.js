// The print kit: choose what to print, and see its sheets. The address holds every choice.
import { addressKeeper } from '../board-links.js';
import { fill, h, messageOf, onSingleClick } from '../dom.js';
import { choice } from '../fields.js';
import { icon } from '../icons.js';
import { WITH_PUZZLES } from '../learning/parts.js';
import { rulesetOf } from '../rulebook/book.js';
import { HouseSwitches, usualRules } from '../rulebook/switches.js';
import { VARIANTS, VARIANT_IDS, chosenVariant } from '../variants.js';
import { count } from '../words.js';
import { TILINGS, boardSheets } from './board.js';
import { rulesCard } from './rules-card.js';
import { scoreSheets } from './score-sheet.js';
import { worksheets } from './worksheet.js';

/** @import { HouseRuleId } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */
/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {(order: import('./paper.js').Order, transport: Transport) => Promise<HTMLElement[]>} sheets
 * @property {[name: string, legend: string, ...options: [string, string][]][]} choices
 * @property {boolean} [hasHouseRules]
 */

/** @type {Record<string, Kind>} */
const KINDS = {
  board: {
    name: 'Board',
    sheets: boardSheets,
    choices: [
      [
        'sheets',
        'Size',
        ...Object.entries(TILINGS).map(
          ([sheets, { side }]) =>
            /** @type {[string, string]} */ ([sheets, `${side / 10} cm, ${sheets} sheets`]),
        ),
      ],
    ],
  },
  rules: { name: 'Rules', sheets: rulesCard, choices: [], hasHouseRules: true },
  score: {
    name: 'Score sheet',
    sheets: scoreSheets,
    choices: [['sides', 'Length', ['1', '50 moves'], ['2', '100 moves, on two sides']]],
    hasHouseRules: true,
  },
  puzzles: {
    name: 'Puzzles',
    sheets: worksheets,
    choices: [
      [
        'difficulty',
        'Difficulty',
        ['easy', 'Easy'],
        ['medium', 'Medium'],
        ['hard', 'Hard'],
        ['', 'Mixed'],
      ],
      ['pages', 'Sheets of puzzles', ['1', '1'], ['2', '2'], ['3', '3'], ['4', '4']],
    ],
  },
};

const LONGEST_HEADING = 60;
/** Short, since it is printed to match a worksheet with its answers. */
const newSet = () => String(1000 + Math.floor(Math.random() * 9000));

/** It sets the margins of whatever is printed, so it goes with the screen. @param {AbortSignal} signal */
function linkStyles(signal) {
  signal.throwIfAborted();
  const link = h('link', { rel: 'stylesheet', href: 'print/style.css' });
  signal.addEventListener('abort', () => link.remove());
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () =>
      reject(new Error('the print kit could not be loaded: go online and reload the page'));
  });
}

/** @param {string} label @param {string} name @param {string | null} chosen @param {string[][]} options */
const select = (label, name, chosen, options) =>
  h(
    'label',
    { class: 'field' },
    label,
    h(
      'select',
      { name },
      options.map(([value, text]) => h('option', { value, selected: value === chosen }, text)),
    ),
  );

/**
 * @param {import('../router.js').Stage} stage @param {Transport} transport
 * @param {string} id the kind of sheet @param {string} query
 */
export async function printScreen({ root, signal }, transport, id = 'board', query = '') {
  await linkStyles(signal);
  const [kind, asked] = [KINDS[id], new URLSearchParams(query)];
  const games = id === 'puzzles' ? WITH_PUZZLES : VARIANT_IDS;
  const wanted = asked.get('game') ?? chosenVariant();
  const variant =
    games.find((it) => it === wanted) ?? (wanted === 'vortex-free' ? 'vortex' : games[0]);
  const themes =
    id === 'puzzles' ? await transport.ask('puzzles/themes', { variant }, signal) : undefined;
  if (signal.aborted) return;

  const house = /** @type {HouseRuleId[] | undefined} */ (asked.get('house')?.split(','));
  const switches = new HouseSwitches(house ? rulesetOf(variant, house) : usualRules(variant));
  const heading = h('input', {
    name: 'heading',
    maxlength: LONGEST_HEADING,
    value: asked.get('heading')?.slice(0, LONGEST_HEADING),
  });
  const set = h('input', {
    type: 'hidden',
    name: 'set',
    value: asked.get('set')?.match(/^\d{1,9}$/)?.[0] ?? newSet(),
  });
  const shuffle = () => {
    set.value = newSet();
    void show();
  };
  const form = h(
    'form',
    { onsubmit: (event) => event.preventDefault(), oninput: show },
    select(
      'Game',
      'game',
      variant,
      games.map((it) => [it, VARIANTS[it].name]),
    ),
    themes &&
      select('Theme', 'theme', asked.get('theme'), [
        ['', 'Any'],
        ...themes.map((it) => [it.theme, it.title]),
      ]),
    kind.choices.map(([name, legend, ...options]) =>
      choice(legend, name, asked.get(name) ?? options[0][0], options),
    ),
    h('label', { class: 'field' }, 'Heading, such as your club or class', heading),
    kind.hasHouseRules && switches.element,
    themes && [set, h('button', { type: 'button', onclick: shuffle }, 'Other puzzles')],
  );
  const printButton = h('button', { class: 'primary big', onclick: onSingleClick(() => print()) });
  const problem = h('p', { class: 'problem', role: 'alert' });
  const papers = h('div', { class: 'papers' });
  const tabs = h('nav', { class: 'tabs', 'aria-label': 'What to print' });
  const keepAddress = addressKeeper(signal);
  let latest = 0;

  /** @returns {Promise<void>} */
  async function show() {
    const turn = ++latest;
    const options = new URLSearchParams(
      [...new FormData(form)].map(([name, value]) => [name, String(value)]),
    );
    const game = options.get('game') ?? variant;
    const shared = new URLSearchParams({ game, heading: heading.value });
    if (kind.hasHouseRules && game === variant)
      options.set('house', switches.chosen.house.join(','));
    // Another game has other themes and house rules, so the screen starts again.
    if (game !== variant) return location.replace(`#/print/${id}?${options}`);
    void keepAddress(`#/print/${id}?${options}`);
    fill(
      tabs,
      Object.entries(KINDS).map(([other, { name }]) =>
        h(
          'a',
          {
            href: `#/print/${other}?${other === id ? options : shared}`,
            'aria-current': other === id && 'page',
          },
          name,
        ),
      ),
    );
    const order = { ...switches.chosen, heading: heading.value, options };
    const [made] = await Promise.allSettled([kind.sheets(order, transport)]);
    if (turn !== latest) return;
    const sheets = made.status === 'fulfilled' ? made.value : [];
    problem.textContent = made.status === 'rejected' ? messageOf(made.reason) : '';
    printButton.disabled = sheets.length === 0;
    fill(printButton, icon('printer'), `Print ${count(sheets.length, 'sheet')}`);
    fill(papers, sheets);
  }

  await show();
  if (signal.aborted) return;
  document.title = `${VARIANTS[variant].name} · ${kind.name}`;
  root.className = 'print-kit';
  fill(
    root,
    h(
      'div',
      { class: 'order' },
      h('h1', {}, 'Print kit'),
      tabs,
      h(
        'div',
        { class: 'card sheet' },
        form,
        problem,
        printButton,
        h(
          'p',
          { class: 'muted small' },
          'Every sheet fits both A4 and Letter. Print at 100%, or save as PDF.',
        ),
      ),
      h(
        'p',
        { class: 'muted small' },
        h('a', { href: '#/editor' }, 'The position editor'),
        ' makes diagrams for your own sheets.',
      ),
    ),
    papers,
  );
}
