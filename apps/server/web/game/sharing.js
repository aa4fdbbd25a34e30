// Links to a game: inviting, joining, moving a seat to another device, and saving the record.
import { figure } from '../board/art.js';
import { openDialog } from '../dialog.js';
import { announce, capitalise, fill, h, messageOf } from '../dom.js';
import { icon } from '../icons.js';
import { gameRoute } from '../router.js';
import { recall, remember } from '../storage.js';
import { entryRoute, wayBack } from '../tournament/links.js';
import { VARIANTS, rulesList } from '../variants.js';
import { describeClock } from './words.js';

/** @import { Color, View } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */

/**
 * A link with its QR code and a button to copy it.
 * @param {Transport} transport
 * @param {string} route
 * @param {string} label
 */
export function linkBox(transport, route, label) {
  const box = h('div', { class: 'link-box' });
  void transport.share(route).then(({ url, qr, isLocal }) => {
    const field = h('input', { readonly: true, value: url, 'aria-label': label });
    field.addEventListener('focus', () => field.select());
    const copy = h('button', { class: 'primary' }, 'Copy');
    copy.addEventListener('click', async () => {
      field.select();
      // Pages served over plain HTTP on a home network have no `navigator.clipboard`.
      const copied = await navigator.clipboard?.writeText(url).then(
        () => true,
        () => false,
      );
      copy.textContent = copied || document.execCommand('copy') ? 'Copied' : 'Copy it by hand';
      announce(copy.textContent);
    });
    fill(
      box,
      qr &&
        h('img', { class: 'qr', src: qr, alt: 'The link as a QR code', width: 168, height: 168 }),
      h('div', { class: 'field-row' }, field, copy),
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
  /**
   * @param {import('../icons.js').IconName} picture
   * @param {string} label
   * @param {() => unknown} onclick
   */
  const tool = (picture, label, onclick) =>
    h('button', { class: 'quiet', onclick }, icon(picture), label);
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
  const download = async () => {
    const href = URL.createObjectURL(
      new Blob([await transport.pgn(id)], { type: 'application/x-chess-pgn' }),
    );
    h('a', { href, download: `${view.variant}-${id}.pgn` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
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
        tool('help', 'Rules', () => openDialog(`How to play ${name}`, rulesList(view.variant))),
      ),
      tool('link', 'Share', share),
      view.you.length > 0 && tool('phone', 'Move seat', moveSeat),
      tool('download', 'PGN', () => download().catch((error) => warn(messageOf(error)))),
    ),
  ];
}
