// Challenges to and from this person. Each is in the tray until it is put off to the home screen.
import { wasSentHere } from '../community/challenge.js';
import { attempts, button, problemLine } from '../community/forms.js';
import * as host from '../community/host.js';
import { describeTerms, isRealTime, playerTag } from '../community/names.js';
import { announce, capitalise, h, redraw } from '../dom.js';
import { sound } from '../play/sounds.js';
import { gameRoute } from '../router.js';
import { recall, remember } from '../storage.js';
import { ACCOUNT_SEAT, keepTicket } from '../tickets.js';
import { callTo, markTitle } from './call.js';
import { lobby, onLobby } from './link.js';

/** @import { ChallengeView } from '../protocol.js' */
/** @typedef {(action: () => Promise<unknown>) => Promise<void>} Attempt */

/** The tray covers part of the page, so further challenges go to the home screen. */
const MOST_IN_TRAY = 2;

/** @type {Set<() => void>} */
const lists = new Set();

/** A challenge that is put off comes back to the tray once it is answered. @param {ChallengeView} of */
const keyOf = ({ id, status }) => `${id} ${status}`;
const putOff = () => recall('challenges-put-off', /** @type {string[]} */ ([]));
const all = () => [...lobby.challenges.incoming, ...lobby.challenges.outgoing];

/** @param {ChallengeView} challenge */
function putOffOne(challenge) {
  const current = all().map(keyOf);
  remember('challenges-put-off', [
    ...putOff().filter((it) => current.includes(it)),
    keyOf(challenge),
  ]);
  lists.forEach((show) => show());
}

/** @param {ChallengeView} challenge */
async function accept({ id }) {
  const { color } = await host.acceptChallenge(id);
  keepTicket(id, ACCOUNT_SEAT, [color]);
  location.hash = gameRoute(id);
}

/** @param {ChallengeView} challenge @param {Attempt} attempt @param {boolean} isInTray */
function row(challenge, attempt, isInTray) {
  const { id, from, to, color, status, clock } = challenge;
  const isIncoming = lobby.challenges.incoming.includes(challenge);
  const act = (/** @type {string} */ label, /** @type {() => Promise<unknown>} */ action) =>
    button(label, () => attempt(action), {
      class: (label === 'Accept' || label === 'Play') && 'primary',
      'data-key': `${label} ${id}`,
    });
  const drop = () => host.dropChallenge(id);
  const play = () => ((location.hash = gameRoute(id)), drop());
  const [text, ...buttons] = isIncoming
    ? ['challenges you.', act('Decline', drop), act('Accept', () => accept(challenge))]
    : {
        open: ['has your challenge.', act('Withdraw', drop)],
        accepted: ['has accepted.', act('Play', play)],
        declined: ['has declined.', act('Dismiss', drop)],
      }[status];
  const side = color && ` · ${isIncoming ? 'They play' : 'You play'} ${capitalise(color)}`;
  const canWait = isInTray && status === 'open' && !isRealTime(clock);
  return h(
    'li',
    {},
    h(
      'div',
      {},
      h('p', {}, playerTag(isIncoming ? from : to), ' ', text),
      h('p', { class: 'muted small' }, describeTerms(challenge), side),
    ),
    h(
      'div',
      { class: 'buttons' },
      canWait && button('Later', () => putOffOne(challenge), { class: 'quiet' }),
      buttons,
    ),
  );
}

/** @param {'tray' | 'home'} place @param {AbortSignal} [signal] */
export function challengeRows(place, signal) {
  const [list, problem] = [h('ul', { class: 'rows' }), problemLine()];
  const element = h('div', { class: 'challenges' }, list, problem);
  const attempt = attempts(problem);
  function show() {
    const inTray = all()
      .filter((it) => !putOff().includes(keyOf(it)))
      .sort((a, b) => Number(isRealTime(b.clock)) - Number(isRealTime(a.clock)))
      .slice(0, MOST_IN_TRAY);
    const shown = place === 'tray' ? inTray : all().filter((it) => !inTray.includes(it));
    element.hidden = shown.length === 0;
    redraw(list, shown, () => {
      problem.textContent = '';
      return shown.map((it) => row(it, attempt, place === 'tray'));
    });
  }
  lists.add(show);
  signal?.addEventListener('abort', () => lists.delete(show));
  onLobby(show, signal);
  show();
  return element;
}

/** Tells of each new challenge, and goes to the game when one's own is accepted. */
export function watchChallenges() {
  const told = new Set(putOff());
  onLobby((news) => {
    if (news.type !== 'challenges') return;
    for (const challenge of all().filter((it) => !told.has(keyOf(it)))) {
      const { id, from, to, status, clock } = challenge;
      told.add(keyOf(challenge));
      if (news.incoming.includes(challenge)) {
        announce(`${from.name} challenges you.`);
        markTitle('You have a challenge');
        sound('notice');
      } else if (status === 'accepted' && isRealTime(clock) && wasSentHere(id)) {
        callTo(id);
        host.dropChallenge(id).catch(() => undefined);
      } else if (status !== 'open') announce(`${to.name} has ${status} your challenge.`);
    }
  });
}
