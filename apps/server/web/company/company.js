// The people at a game: who is there, their ratings, their chat, and reporting them.
import * as host from '../community/host.js';
import { accountToken, bearerFor } from '../community/identity.js';
import { isRealTime, playerLink, ratingChange, ratingText, tag } from '../community/names.js';
import { openReport } from '../community/report.js';
import { h } from '../dom.js';
import { toolButton } from '../icons.js';
import { noteLeftGame, noteReturn } from '../lobby/left-game.js';
import { seek, setSeek } from '../lobby/seek.js';
import { Chat } from './chat.js';
import { Absence } from './presence.js';

/** @import { SeatCompany, SeatView, View } from '../protocol.js' */

/** @param {View} view */
const otherPeople = ({ seats, you }) =>
  seats.filter((seat) => seat.name !== null && seat.level === null && !you.includes(seat.color));

/** @type {import('../transport/community.js').Community['company']} */
export function company(id, signal, redraw) {
  /** @type {SeatCompany[]} */
  let seats = [];
  /** @type {SeatView[]} */
  let others = [];
  let [heardAt, bearer, isLive, isBusy] = [0, '', false, false];
  const chat = new Chat((text) => host.say(id, bearer, text));
  const absence = new Absence((draw) => host.claim(id, bearer, draw), signal);
  const report = toolButton('flag', 'Report', () => {
    const player = (others.length === 1 && others[0].account) || undefined;
    openReport({ game: id, player }, bearer);
  });
  signal.addEventListener('abort', () => {
    document.body.classList.remove('on-the-clock');
    if (isBusy) noteLeftGame(id);
  });
  noteReturn(id);

  return {
    notices: absence.element,
    chat: chat.element,
    tools: report,

    get state() {
      return [isLive, seats.map((seat) => [seat.present, seat.rating, seat.rating_change])];
    },

    hear(message) {
      [seats, heardAt] = [message.seats, performance.now()];
      chat.hear(message);
      redraw();
    },

    show(view, token, isOnline) {
      others = otherPeople(view);
      bearer = view.you.length > 0 ? bearerFor(token) : accountToken();
      isLive = isOnline;
      chat.show(view);
      absence.show(view, isOnline ? seats : [], heardAt);
      report.hidden = !bearer || others.length === 0;
      // Someone on the clock against a person must not be called to another game.
      isBusy =
        view.status === 'playing' && view.can.resign && isRealTime(view.clock) && others.length > 0;
      document.body.classList.toggle('on-the-clock', isBusy);
      if (isBusy && seek.wishes.length > 0) setSeek([]);
    },

    nameplate(seat) {
      const known = seats.find((each) => each.color === seat.color);
      const { rating = null, provisional = false, rating_change: change = null } = known ?? {};
      const isOther = others.some((each) => each.color === seat.color);
      const presence = known?.present ? 'Here' : 'Away';
      return [
        known &&
          isLive &&
          isOther &&
          h('span', {
            class: `presence ${presence.toLowerCase()}`,
            role: 'img',
            title: presence,
            'aria-label': presence,
          }),
        seat.account ? playerLink(seat.account) : h('bdi', {}, seat.name ?? 'Free seat'),
        seat.bot && tag('Bot'),
        rating !== null && h('span', { class: 'rating' }, ratingText({ rating, provisional })),
        change !== null && ratingChange(change),
      ];
    },
  };
}
