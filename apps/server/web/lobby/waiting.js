// The home screen's list of who waits for what.
import { openChallenge } from '../community/challenge.js';
import { button } from '../community/forms.js';
import { accountName } from '../community/identity.js';
import { describeTerms, playerTag } from '../community/names.js';
import { h, redraw } from '../dom.js';
import { CLOCKS } from '../fields.js';
import { challengeRows } from './challenges.js';
import { lobby } from './link.js';
import { isSought, onSeek, otherWishes, seek, setSeek, termsOf } from './seek.js';

/** @import { SeekView } from '../protocol.js' */

const MOST_SHOWN = 30;

/** To take a seek is to ask for the same game. @param {SeekView} other */
function takeButton({ seeker, player, wish }) {
  const terms = termsOf({ ...wish, clock: wish.clock ?? (wish.any_clock ? CLOCKS['5+3'] : null) });
  if (terms.rated && !accountName())
    return h('a', { class: 'button', href: '#/sign-in' }, 'Sign in to play');
  // Nobody is paired with a bot unasked, but this is asking.
  const take = () => setSeek([...otherWishes(terms), terms], player.bot || undefined);
  const isTaken = isSought(terms) && !player.bot && !terms.computer;
  return button(isTaken ? 'Waiting' : 'Play', take, {
    class: 'primary',
    'aria-disabled': isTaken && 'true',
    'data-key': JSON.stringify([seeker, terms]),
  });
}

/** @param {SeekView} other */
const seekRow = (other) =>
  h(
    'li',
    {},
    h(
      'div',
      {},
      playerTag(other.player),
      h(
        'p',
        { class: 'muted small' },
        describeTerms(termsOf(other.wish), other.wish.any_clock ? 'Any pace' : undefined),
        other.wish.computer && ' · A computer may be the third',
      ),
    ),
    takeButton(other),
  );

/** @param {AbortSignal} signal */
export function waitingRoom(signal) {
  const seeks = h('div');
  const challenges = challengeRows('home', signal);

  function show() {
    const others = (lobby.room?.seeks ?? [])
      .filter(({ seeker }) => seeker !== seek.me)
      .sort((a, b) => Number(a.player.bot) - Number(b.player.bot))
      .slice(0, MOST_SHOWN);
    const nobody = lobby.room
      ? 'Nobody else is waiting. Choose a pace or several, and carry on with something else: the page calls you when someone comes.'
      : 'Connecting to the lobby…';
    redraw(seeks, [others, nobody, seek.wishes], () =>
      others.length > 0
        ? h('ul', { class: 'rows' }, others.map(seekRow))
        : h('p', { class: 'muted' }, nobody),
    );
  }

  onSeek(show, signal);
  show();
  return h(
    'section',
    { class: 'card sheet', 'aria-label': 'Lobby' },
    h(
      'div',
      { class: 'row' },
      h('h2', {}, 'Lobby'),
      h(
        'div',
        { class: 'buttons' },
        button('Challenge a player', () => openChallenge()),
        h('a', { class: 'button', href: '#/players' }, 'Leaderboards'),
      ),
    ),
    challenges,
    seeks,
  );
}
