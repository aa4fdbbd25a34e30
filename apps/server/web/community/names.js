// Players, terms and dates as the community's screens write them.
import { h } from '../dom.js';
import { describeHouse } from '../rulebook/book.js';
import { VARIANTS } from '../variants.js';
import { describeClock } from '../words.js';

/** @import { ClockSpec, HouseRuleId, PlayerTag, VariantId } from '../protocol.js' */

/** @param {string} name */
export const playerRoute = (name) => `#/player/${encodeURIComponent(name)}`;

/** Only an account's name is ever a link. @param {string} name */
export const playerLink = (name) =>
  h('a', { class: 'player', href: playerRoute(name) }, h('bdi', {}, name));

/** @param {string} text */
export const tag = (text) => h('span', { class: 'tag' }, text);

/** A question mark says that it is provisional. @param {{ rating: number, provisional: boolean }} of */
export const ratingText = ({ rating, provisional }) =>
  `${Math.round(rating)}${provisional ? '?' : ''}`;

/** @param {number} change */
export const ratingChange = (change) =>
  h(
    'span',
    { class: change < 0 ? 'change dropped' : 'change gained' },
    `${change < 0 ? '−' : '+'}${Math.abs(Math.round(change))}`,
  );

/** @param {PlayerTag} player */
export const playerTag = ({ name, account, bot, rating, provisional }) =>
  h(
    'span',
    { class: 'player-tag' },
    account ? playerLink(name) : h('bdi', {}, name),
    bot ? tag('Bot') : !account && tag('Guest'),
    rating !== null && h('span', { class: 'muted' }, ratingText({ rating, provisional })),
  );

/**
 * @param {{ variant: VariantId, house: HouseRuleId[], clock: ClockSpec | null, rated: boolean }} terms
 * @param {string} pace
 */
export const describeTerms = (terms, pace = describeClock(terms.clock)) =>
  [VARIANTS[terms.variant].name, pace, terms.rated ? 'Rated' : 'Casual', describeHouse(terms)]
    .filter(Boolean)
    .join(' · ');

/** Whether its players must be there at the same time. @param {ClockSpec | null | undefined} clock */
export const isRealTime = (clock) => Boolean(clock && !clock.days);

const days = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });
const minutes = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** @param {number} ms */
export const dateText = (ms) => days.format(ms);

/** @param {number} ms */
export const timeText = (ms) => minutes.format(ms);

/** @param {import('../protocol.js').ChatLine} line */
export const chatLine = ({ name, account, room, text }) =>
  h(
    'li',
    {},
    account ? playerLink(name) : h('strong', {}, h('bdi', {}, name)),
    room === 'spectators' && tag('Watching'),
    ' ',
    h('bdi', {}, text),
  );
