// The first screen: choose a game and an opponent, or go to a table.
import { startPicture } from '../board/picture.js';
import { fill, h } from '../dom.js';
import { icon } from '../icons.js';
import { openSetup } from '../setup.js';
import { remember } from '../storage.js';
import { tournamentEntry } from '../tournament-links.js';
import { VARIANTS, VARIANT_IDS, chosenVariant } from '../variants.js';
import { gameLists } from './lists.js';

/** @import { VariantId } from '../protocol.js' */

/** @type {[route: string, import('../icons.js').IconName, title: string, text: string][]} */
const WAYS_IN = [
  ['#/learn', 'help', 'Learn', 'New here? Five minutes will do.'],
  ['#/puzzles', 'target', 'Puzzles', 'Find the move. There is a new one daily.'],
  ['#/progress', 'flag', 'Your progress', 'Results, and the level to try next.'],
  ['#/table', 'clock', 'At a real board', 'A clock for two or three, and a referee.'],
  ['#/analysis', 'graph', 'Analyse', 'Try moves, ask the engine, open a PGN.'],
  ['#/editor', 'edit', 'Set up a position', 'Enter your own board, or make a diagram.'],
  ['#/print', 'printer', 'Print kit', 'A board, rules, score sheets, worksheets.'],
];

/** @param {typeof WAYS_IN[number]} way */
const wayIn = ([href, name, title, text]) =>
  h(
    'li',
    {},
    h('a', { class: 'card', href }, icon(name), h('strong', {}, title), h('span', {}, text)),
  );

/**
 * @param {import('../router.js').Stage} stage
 * @param {import('../transport/types.js').Transport} transport
 */
export async function homeScreen({ root, signal }, transport) {
  document.title = 'vorchess';
  // Without its pictures the screen still works, and its lists say what is wrong.
  const pictures = await Promise.all(
    VARIANT_IDS.map((id) => startPicture(id).catch(() => h('span', { class: 'picture' }))),
  );
  if (signal.aborted) return;
  const { lists, resume, trouble, refreshSoon } = gameLists(transport, signal);
  const lobby = transport.community?.lobby(signal, refreshSoon);
  let variant = chosenVariant();
  const [title, pitch, showcase] = [
    h('h1'),
    h('p', { class: 'pitch' }),
    h('div', { class: 'showcase' }),
  ];

  /** @param {VariantId} id */
  function choose(id) {
    variant = id;
    remember('variant', id);
    lobby?.choose(id);
    title.textContent = VARIANTS[id].name;
    pitch.textContent = VARIANTS[id].pitch;
    fill(showcase, pictures[VARIANT_IDS.indexOf(id)].cloneNode(true));
  }

  const cards = VARIANT_IDS.map((id, index) =>
    h(
      'label',
      {},
      h('input', {
        type: 'radio',
        name: 'variant',
        value: id,
        checked: id === variant,
        onchange: () => choose(id),
      }),
      pictures[index],
      h('span', {}, h('strong', {}, VARIANTS[id].name), h('small', {}, VARIANTS[id].tag)),
    ),
  );
  /**
   * @param {import('../setup.js').Opponent} opponent
   * @param {import('../icons.js').IconName} name
   * @param {string} label
   */
  const start = (opponent, name, label) =>
    h(
      'button',
      {
        class: opponent === 'computer' ? 'big primary' : 'big',
        onclick: () => openSetup(transport, variant, opponent),
      },
      icon(name),
      label,
    );
  const starts = [
    start('computer', 'computer', 'Play the computer'),
    transport.hasServer && start('link', 'link', 'Invite a friend'),
    start('here', 'people', 'On this device'),
  ];

  choose(variant);
  root.className = 'home';
  fill(
    root,
    trouble,
    h('div', { class: 'variants', role: 'radiogroup', 'aria-label': 'Game' }, cards),
    h(
      'div',
      { class: 'hero' },
      h('div', {}, title, pitch, h('div', { class: 'starts' }, starts), lobby?.pairing, resume),
      showcase,
    ),
    lobby?.waiting,
    lists,
    h('ul', { class: 'ways-in' }, WAYS_IN.map(wayIn)),
    transport.hasServer && tournamentEntry(),
  );
}
