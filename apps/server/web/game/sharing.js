// Links to a game: inviting, joining, moving a seat to another device, and saving the record.
import { figure } from '../board/art.js';
import { openDialog } from '../dialog.js';
import { announce, capitalise, download, fill, h, messageOf } from '../dom.js';
import { toolButton } from '../icons.js';
import { gameRoute } from '../router.js';
import { recall, remember } from '../storage.js';
import { entryRoute, wayBack } from '../tournament/links.js';
import { VARIANTS, rulesList } from '../variants.js';
import { describeClock } from './words.js';

/** @import { Color, View } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */

/**
 * A text with a button to copy it.
 * @param {string} text
 * @param {string} label
 */
export function copyField(text, label) {
  const attributes = { readonly: true, 'aria-label': label };
  const field = text.includes('\n')
    ? h('textarea', { ...attributes, rows: 3 }, text)
    : h('input', { ...attributes, value: text });
  field.addEventListener('focus', () => field.select());
  const copy = h('button', { class: 'primary' }, 'Copy');
  copy.addEventListener('click', async () => {
    field.select();
    // Pages served over plain HTTP on a home network have no `navigator.clipboard`.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    copy.textContent = copied || document.execCommand('copy') ? 'Copied' : 'Copy it by hand';
    announce(copy.textContent);
  });
  return h('div', { class: 'field-row' }, field, copy);
}

/**
 * A link to copy, with its QR code unless it is `bare`.
 * @param {Transport} transport
 * @param {string} route
 * @param {string} label
 */
export function linkBox(transport, route, label, { bare = false } = {}) {
  const box = h('div', { class: 'link-box' });
  void transport.share(route).then(({ url, qr, isLocal }) => {
    if (bare) return fill(box, copyField(url, label));
    return fill(
      box,
      qr &&
        h('img', { class: 'qr', src: qr, alt: 'The link as a QR code', width: 168, height: 168 }),
      copyField(url, label),
      isLocal &&
        h(
          'p',
          { class: 'muted small' },
          'Only this computer can open it. For other devices and a QR code, start the server with ',
          h('code', {}, '--listen 0.0.0.0:8081'),
          '.',
        ),
    );
  });
  return box;
}

/**
 * @param {Transport} transport
 * @param {string} id
 * @param {View} view
 * @param {() => unknown} abort
 */
export const invitation = (transport, id, view, abort) => [
  h('h2', {}, 'Invite a friend'),
  h('p', {}, 'Whoever opens this link can take a free seat. The game starts once all are taken.'),
  linkBox(transport, gameRoute(id), 'Link to this game'),
  view.can.abort && h('button', { class: 'quiet', onclick: abort }, 'Cancel the game'),
];

/** @param {View} view @param {(name: string, color: Color) => Promise<void>} join */
export function joining(view, join) {
  const name = h('input', {
    value: recall('name', ''),
    maxlength: 40,
    placeholder: 'Anonymous',
    autocomplete: 'nickname',
  });
  const problem = h('p', { class: 'problem', role: 'alert' });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const color = /** @type {Color} */ (
      /** @type {SubmitEvent} */ (event).submitter?.dataset.color
    );
    remember('name', name.value.trim());
    join(name.value.trim() || 'Anonymous', color).catch(
      (error) => (problem.textContent = messageOf(error)),
    );
  };
  const seats = view.seats.filter((seat) => seat.name === null);
  const buttons = seats.map(({ color }) =>
    h(
      'button',
      { class: 'primary', 'data-color': color },
      figure(`${color}-king`),
      `Play ${capitalise(color)}`,
    ),
  );
  return [
    h('h2', {}, `Join a game of ${VARIANTS[view.variant].name}`),
    h('p', {}, VARIANTS[view.variant].pitch),
    h(
      'form',
      { onsubmit },
      h('label', { class: 'field' }, 'Your name', name),
      problem,
      h('div', { class: 'choices' }, buttons),
    ),
  ];
}

/**
 * The game's title and tools.
 * @param {Transport} transport
 * @param {string} id
 * @param {string} token
 * @param {View} view
 * @param {(why: string) => void} warn
 */
export function about(transport, id, token, view, warn) {
  const { name } = VARIANTS[view.variant];
  const share = () =>
    openDialog(
      'Share this game',
      h('p', {}, 'Anyone with this link can watch.'),
      linkBox(transport, gameRoute(id), 'Link to this game'),
    );
  const moveSeat = () =>
    openDialog(
      'Play on another device',
      h('p', {}, 'Keep this link to yourself: whoever has it can make your moves.'),
      linkBox(
        transport,
        entryRoute(id) ?? `${gameRoute(id)}/seat/${token}`,
        'Private link to your seat',
      ),
    );
  const save = async () =>
    download(
      `${view.variant}-${id}.pgn`,
      new Blob([await transport.pgn(id)], { type: 'application/x-chess-pgn' }),
    );
  const facts = [
    describeClock(view.clock),
    view.game_number > 1 && `Game ${view.game_number}`,
    view.you.length === 0 && 'Watching',
  ];
  return [
    h(
      'div',
      { class: 'title' },
      h('h1', {}, name),
      h('p', { class: 'muted' }, facts.filter(Boolean).join(' · ')),
    ),
    wayBack(id, 'way-back'),
    rulesList(view.variant),
    h(
      'div',
      { class: 'tools' },
      h(
        'span',
        { class: 'narrow-only' },
        toolButton('help', 'Rules', () =>
          openDialog(`How to play ${name}`, rulesList(view.variant)),
        ),
      ),
      transport.hasServer && toolButton('link', 'Share', share),
      transport.hasServer && view.you.length > 0 && toolButton('phone', 'Move seat', moveSeat),
      toolButton('download', 'PGN', () => save().catch((error) => warn(messageOf(error)))),
    ),
  ];
}
