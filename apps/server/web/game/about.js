// A game's title, rules, links and record.
import { openDialog } from '../dialog.js';
import { capitalise, download, h, messageOf } from '../dom.js';
import { toolButton } from '../icons.js';
import { linkBox } from '../link-box.js';
import { gameRoute } from '../router.js';
import { explainedRules } from '../rulebook/text.js';
import { seatWarning } from '../seat-warning.js';
import { ACCOUNT_SEAT, seatsAt } from '../tickets.js';
import { entryRoute, wayBack } from '../tournament-links.js';
import { VARIANTS } from '../variants.js';
import { describeClock, joined } from '../words.js';

/** @import { View } from '../protocol.js' */

/**
 * @param {import('./layout.js').Context} context
 * @param {View} view
 * @param {(why: string) => void} warn
 */
export function about({ transport, id, token, sitWith, company }, view, warn) {
  const { name } = VARIANTS[view.variant];
  const hasOwnToken = transport.hasServer && view.you.length > 0 && token !== ACCOUNT_SEAT;
  const isOpen = view.status === 'waiting' || view.can.resign;
  const isSlow = Boolean(view.clock?.days);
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
      isSlow &&
        h(
          'p',
          {},
          'Save it outside this browser, such as in your notes. Or ',
          h('a', { href: '#/sign-up' }, 'create an account'),
          ', which keeps your games.',
        ),
      linkBox(
        transport,
        entryRoute(id, token) ?? `${gameRoute(id)}/seat/${token}`,
        'Private link to your seat',
      ),
    );
  const save = async () =>
    download(
      `${view.variant}-${id}.pgn`,
      new Blob([await transport.pgn(id)], { type: 'application/x-chess-pgn' }),
    );
  const otherSeats = seatsAt(id)
    .filter((seat) => seat.token !== token && seat.colors.length > 0)
    .map((seat) =>
      toolButton('people', `Play as ${joined(seat.colors.map(capitalise))}`, () =>
        sitWith(seat.token),
      ),
    );
  const facts = [
    describeClock(view.clock),
    view.rated && 'Rated',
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
    hasOwnToken && isOpen && isSlow && seatWarning(moveSeat),
    wayBack(id, 'way-back'),
    company?.chat,
    h('section', { class: 'brief', 'aria-label': 'Rules', tabindex: 0 }, explainedRules(view)),
    h(
      'div',
      { class: 'tools' },
      h(
        'span',
        { class: 'narrow-only' },
        toolButton('help', 'Rules', () =>
          openDialog(`How to play ${name}`, ...explainedRules(view)),
        ),
      ),
      transport.hasServer && toolButton('link', 'Share', share),
      hasOwnToken && toolButton('phone', 'Move seat', moveSeat),
      otherSeats,
      toolButton('download', 'PGN', () => save().catch((error) => warn(messageOf(error)))),
      company?.tools,
    ),
  ];
}
