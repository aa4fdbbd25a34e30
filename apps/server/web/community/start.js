// Joins the lobby and accounts to the page: the header's link, the tray, and the screens' parts.
import { company } from '../company/company.js';
import { fill, h, set } from '../dom.js';
import { icon } from '../icons.js';
import { watchChallenges } from '../lobby/challenges.js';
import { connectLobby, lobby, onLobby } from '../lobby/link.js';
import { quickPairing } from '../lobby/pairing.js';
import { onSeek, seek, startSeeking } from '../lobby/seek.js';
import { mountTray } from '../lobby/tray.js';
import { waitingRoom } from '../lobby/waiting.js';
import { tournamentOf } from '../passes.js';
import { loadRules } from '../rulebook/book.js';
import { ACCOUNT_SEAT, colorsAt, noteSeat, noteSettled } from '../tickets.js';
import * as host from './host.js';
import { accountName, onAccountChange } from './identity.js';
import { playerRoute } from './names.js';

/** @type {import('../transport/community.js').Community} */
export const community = {
  accountName,
  company,

  async fetchTickets() {
    const name = accountName();
    if (!name) return;
    const { games } = await host.games(name, { unfinished: 'true', limit: '100' });
    for (const { id, color } of name === accountName() ? games : []) {
      if (!color || colorsAt(id).includes(color)) continue;
      noteSeat(id, ACCOUNT_SEAT, [color]);
      noteSettled(id, false);
    }
  },

  lobby(signal, onTables) {
    const { element, choose } = quickPairing(signal);
    let tables = JSON.stringify(lobby.room?.open);
    onLobby((news) => {
      if (news.type !== 'lobby' || tables === JSON.stringify(news.open)) return;
      if (tables) onTables();
      tables = JSON.stringify(news.open);
    }, signal);
    return { pairing: element, waiting: waitingRoom(signal), choose };
  },
};

/** A whole club may count as one address against the server's limit on sockets. */
function isAtClubNight() {
  const [, screen, id] = location.hash.split('/');
  return screen === 'tournament' || (screen === 'game' && tournamentOf(id) !== '');
}

function mountAccountLink() {
  const link = h('a', { id: 'account-link' });
  function show() {
    const label = accountName() || 'Sign in';
    set(link, { href: accountName() ? playerRoute(accountName()) : '#/sign-in', title: label });
    link.classList.toggle('signed-in', accountName() !== '');
    fill(link, icon('person'), h('bdi', {}, label));
  }
  onAccountChange(show);
  show();
  document.getElementById('settings')?.prepend(link);
}

/** @param {import('../transport/types.js').Transport} transport */
export function startCommunity(transport) {
  let isReady = false;
  const connect = () =>
    isReady && connectLobby(!isAtClubNight() || accountName() !== '' || seek.wishes.length > 0);
  startSeeking();
  watchChallenges();
  mountAccountLink();
  mountTray(transport);
  onSeek(() => queueMicrotask(connect));
  onAccountChange(connect);
  // Every screen depends on who is looking, so it is drawn again.
  onAccountChange(() => dispatchEvent(new HashChangeEvent('hashchange')));

  // Seeks and challenges name house rules, so the lobby waits for the rule book.
  async function begin() {
    isReady ||= await loadRules().then(
      () => true,
      () => false,
    );
    connect();
  }
  addEventListener('hashchange', begin);
  void begin();
  if (accountName()) host.account().catch(() => undefined);
}
