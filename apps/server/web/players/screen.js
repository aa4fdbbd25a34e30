// A player's profile: ratings, games, and what a visitor can do about them.
import { openChallenge } from '../community/challenge.js';
import { attempts, button, card, problemLine, showSheet } from '../community/forms.js';
import * as host from '../community/host.js';
import { accountName, accountToken, isAdmin } from '../community/identity.js';
import { dateText, ratingText, tag } from '../community/names.js';
import { openReport } from '../community/report.js';
import { fill, h, messageOf, redraw } from '../dom.js';
import { VARIANTS, VARIANT_IDS } from '../variants.js';
import { count } from '../words.js';
import { archive, fetchPage } from './archive.js';
import { ratingPlot } from './plot.js';

/** @import { AccountView, NewRelation, Profile, VariantId } from '../protocol.js' */

/** @param {import('../router.js').Stage} stage @param {string} name */
export async function profileScreen(stage, name) {
  const [profile, page, me] = await Promise.all([
    host.profile(name),
    fetchPage(name),
    accountName() ? host.account() : undefined,
  ]);
  const problem = problemLine();
  const standing = profile.banned ? 'Banned' : profile.online ? 'Online' : 'Offline';
  showSheet(
    stage,
    profile.name,
    h(
      'header',
      { class: 'row' },
      h(
        'div',
        {},
        h('h1', {}, h('bdi', {}, profile.name), profile.bot && tag('Bot')),
        h('p', { class: 'muted' }, `${standing} · Joined ${dateText(profile.created_at)}`),
      ),
      profile.name === me?.name ? ownButtons() : visitorButtons(profile, me, problem),
    ),
    problem,
    ratingsCard(profile),
    archive(profile.name, page),
  );
}

const ownButtons = () =>
  h(
    'div',
    { class: 'buttons' },
    h('a', { class: 'button', href: '#/account' }, 'Your account'),
    h('a', { class: 'button', href: '#/players' }, 'Leaderboards'),
    isAdmin() && h('a', { class: 'button', href: '#/admin' }, 'Administration'),
  );

/** @param {Profile} profile @param {AccountView | undefined} me @param {Element} problem */
function visitorButtons({ name, banned }, me, problem) {
  const buttons = h('div', { class: 'buttons' });
  const attempt = attempts(problem);
  /** @param {NewRelation['relation']} relation */
  function show(relation) {
    /** @param {NewRelation['relation']} kind @param {string} begin @param {string} end */
    function toggle(kind, begin, end) {
      const next = relation === kind ? 'none' : kind;
      const relate = () => attempt(() => host.relate(name, next).then(() => show(next)));
      return button(relation === kind ? end : begin, relate, { 'data-key': kind });
    }
    redraw(buttons, relation, () => [
      !banned &&
        relation !== 'blocked' &&
        button('Challenge', () => openChallenge(name), { class: 'primary' }),
      me && relation !== 'blocked' && toggle('muted', 'Mute', 'Unmute'),
      me && toggle('blocked', 'Block', 'Unblock'),
      me && button('Report', () => openReport({ player: name }, accountToken())),
    ]);
  }
  show(me?.blocked.includes(name) ? 'blocked' : me?.muted.includes(name) ? 'muted' : 'none');
  return buttons;
}

/** @param {Profile} profile */
function ratingsCard({ name, ratings }) {
  const played = VARIANT_IDS.flatMap((id) => (ratings[id]?.games ? [{ id, ...ratings[id] }] : []));
  played.sort((a, b) => b.games - a.games);
  if (played.length === 0)
    return card('Ratings', h('p', { class: 'muted' }, 'No rated games yet.'));
  const plot = h('div');
  /** @type {VariantId} */
  let chosen;

  /** @param {typeof played[number]} rating */
  async function choose({ id, wins, draws, losses, provisional }) {
    chosen = id;
    const record = h(
      'p',
      { class: 'muted small' },
      `Won ${wins}, drew ${draws}, lost ${losses}.`,
      provisional && ' The question mark says that the rating is still uncertain.',
    );
    const drawn = await host.ratingHistory(name, id).then(
      ({ points }) => points.length > 1 && ratingPlot(points),
      (error) => h('p', { class: 'problem', role: 'alert' }, messageOf(error)),
    );
    if (chosen === id) fill(plot, drawn, record);
  }

  const tabs = played.map((rating, index) =>
    h(
      'label',
      {},
      h('input', {
        type: 'radio',
        name: 'rating',
        checked: index === 0,
        onchange: () => choose(rating),
      }),
      h('span', {}, VARIANTS[rating.id].name),
      h('strong', {}, ratingText(rating)),
      h('small', { class: 'muted' }, count(rating.games, 'game')),
    ),
  );
  void choose(played[0]);
  return card(
    'Ratings',
    h('div', { class: 'rating-tabs', role: 'radiogroup', 'aria-label': 'Game' }, tabs),
    plot,
  );
}
