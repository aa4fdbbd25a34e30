// The user's preferences. Those about looks become attributes of the page, for preferences.css.
import { startPicture } from './board/picture.js';
import { openDialog } from './dialog.js';
import { fill, h, messageOf } from './dom.js';
import { choice } from './fields.js';
import { iconButton } from './icons.js';
import { recall, remember } from './storage.js';

/** @import { Transport } from './transport/types.js' */

export const wantsSound = () => recall('sound', false);
export const wantsConfirmation = () => recall('confirm-moves', false);

/**
 * Each is its key, its legend, and its values with their labels; the first is the default.
 * @type {[string, string, ...[string, string][]][]}
 */
const LOOKS = [
  ['board', 'Board', ['green', 'Green'], ['wood', 'Wood'], ['blue', 'Blue'], ['grey', 'Grey']],
  [
    'armies',
    'Red army (amber and sky are for colour-blind eyes)',
    ['red', 'Red'],
    ['amber', 'Amber'],
    ['sky', 'Sky'],
  ],
  [
    'coordinates',
    'Coordinates',
    ['rim', 'On the rim'],
    ['all', 'On every space'],
    ['none', 'None'],
  ],
  ['size', 'Board size', ['fit', 'With its panels'], ['large', 'As large as fits']],
];

const system = matchMedia('(prefers-color-scheme: dark)');
const isDark = () => recall('dark', system.matches);

function apply() {
  const { dataset } = document.documentElement;
  dataset.theme = isDark() ? 'dark' : 'light';
  for (const [key, , [usual]] of LOOKS) dataset[key] = recall(`look.${key}`, usual);
}

/** @param {string} key @param {string} label @param {boolean} checked */
function toggle(key, label, checked) {
  const box = h('input', { type: 'checkbox', role: 'switch', checked });
  box.addEventListener('change', () => remember(key, box.checked));
  return h('label', { class: 'switch' }, box, label);
}

/** @param {() => Promise<void>} keepOffline */
function offlineButton(keepOffline) {
  const note = h('p', { class: 'muted small', role: 'status' });
  note.textContent =
    'Each game’s engine, openings and puzzles stay offline once you have used them.';
  async function onclick() {
    note.textContent = 'Downloading…';
    note.textContent = await keepOffline().then(() => 'Everything now works offline.', messageOf);
  }
  return [h('button', { type: 'button', onclick }, 'Download everything for offline use'), note];
}

/** @param {Transport} transport */
function openPreferences({ keepOffline }) {
  const sample = h('div', { class: 'sample' });
  const looks = LOOKS.map(([key, legend, ...options]) => {
    const field = choice(legend, `look-${key}`, recall(`look.${key}`, ''), options);
    field.addEventListener('change', ({ target }) =>
      remember(`look.${key}`, /** @type {HTMLInputElement} */ (target).value),
    );
    return field;
  });
  const form = h(
    'form',
    { onchange: apply },
    toggle('sound', 'Sound', wantsSound()),
    toggle('dark', 'Dark theme', isDark()),
    toggle('confirm-moves', 'Confirm each move by a second touch', wantsConfirmation()),
    sample,
    looks,
    keepOffline && offlineButton(keepOffline),
  );
  startPicture('vorchess3').then(
    (picture) => fill(sample, picture),
    () => sample.remove(),
  );
  openDialog('Preferences', form);
}

/** Applies the preferences, and puts their button in the page's header. @param {Transport} transport */
export function mountSettings(transport) {
  system.addEventListener('change', apply);
  addEventListener('storage', ({ key }) => /\.(dark|look\.\w+)$/.test(key ?? '') && apply());
  document
    .getElementById('settings')
    ?.append(iconButton('sliders', 'Preferences', () => openPreferences(transport)));
  apply();
}
