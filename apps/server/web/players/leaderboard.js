// The best players of each game, and finding any player by name.
import { card, form, nameField, showSheet } from '../community/forms.js';
import * as host from '../community/host.js';
import { accountName } from '../community/identity.js';
import { playerLink, playerRoute, ratingText } from '../community/names.js';
import { fill, h, messageOf } from '../dom.js';
import { tick } from '../fields.js';
import { remember } from '../storage.js';
import { chosenVariant, variantSelect } from '../variants.js';

/** @param {import('../protocol.js').Leader[]} leaders */
function table(leaders) {
  if (leaders.length === 0) return h('p', { class: 'muted' }, 'Nobody has a rating here yet.');
  const heads = ['Rank', 'Player', 'Rating', 'Games'].map((text) =>
    h('th', { scope: 'col' }, text),
  );
  const rows = leaders.map((leader, index) =>
    h(
      'tr',
      { class: leader.name === accountName() && 'own' },
      [index + 1, playerLink(leader.name), ratingText(leader), leader.games].map((cell) =>
        h('td', {}, cell),
      ),
    ),
  );
  return [
    h('table', { class: 'leaders' }, h('thead', {}, h('tr', {}, heads)), h('tbody', {}, rows)),
    leaders.some((leader) => leader.provisional) &&
      h(
        'p',
        { class: 'muted small' },
        'A rating with a question mark is still uncertain, and ranks after the others.',
      ),
  ];
}

/** @param {import('../router.js').Stage} stage */
export async function leaderboardScreen(stage) {
  const board = h('div', { class: 'stack' });
  let asked = { variant: chosenVariant(), bots: false };

  /** @param {{ variant?: import('../protocol.js').VariantId, bots?: boolean }} change */
  async function show(change) {
    const question = (asked = { ...asked, ...change });
    remember('variant', question.variant);
    const content = await host.leaderboard(question.variant, question.bots).then(
      ({ players }) => table(players),
      (error) => h('p', { class: 'problem', role: 'alert' }, messageOf(error)),
    );
    if (question === asked) fill(board, content);
  }

  await show({});
  const search = form([nameField('Name')], 'Find', async (value) => {
    location.hash = playerRoute((await host.profile(value('name').trim())).name);
  });
  showSheet(
    stage,
    'Leaderboards',
    h('h1', {}, 'Leaderboards'),
    h(
      'section',
      { class: 'card sheet', 'aria-label': 'Leaderboard' },
      h(
        'div',
        { class: 'row' },
        variantSelect('Game', asked.variant, (variant) => show({ variant })),
        tick('Bots', { onchange: () => show({ bots: !asked.bots }) }),
      ),
      board,
    ),
    card('Find a player', search),
  );
}
