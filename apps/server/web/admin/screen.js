// The administrator's screen: the open reports, and the means to act on them.
import { attempts, button, card, problemLine, showSheet } from '../community/forms.js';
import * as host from '../community/host.js';
import { accountName } from '../community/identity.js';
import { chatLine, playerLink, timeText } from '../community/names.js';
import { h } from '../dom.js';
import { gameRoute } from '../router.js';
import { accountActions, pruneAction, unlistAction } from './actions.js';

/** @param {import('../protocol.js').ReportView} report @param {() => Promise<void>} refresh */
function reportRow({ id, at, by, player, game, text, chat }, refresh) {
  const problem = problemLine();
  const attempt = attempts(problem);
  const close = () => attempt(() => host.administer({ type: 'close-report', id }).then(refresh));
  return h(
    'li',
    { class: 'report' },
    h(
      'p',
      { class: 'facts' },
      h('span', {}, 'From ', h('bdi', {}, by)),
      player && h('span', {}, 'About ', playerLink(player)),
      game && h('a', { href: gameRoute(game) }, 'The game'),
      h('span', { class: 'muted' }, timeText(at)),
    ),
    h('blockquote', { dir: 'auto' }, text),
    chat.length > 0 &&
      h(
        'details',
        { class: 'chat' },
        h('summary', {}, 'The chat at the time'),
        h('ol', { tabindex: 0, 'aria-label': 'What was said' }, chat.map(chatLine)),
      ),
    h(
      'div',
      { class: 'buttons' },
      player ? accountActions(player) : [],
      game && unlistAction(game),
      button('Close the report', close, { class: 'primary' }),
    ),
    problem,
  );
}

/** @param {import('../router.js').Stage} stage */
export async function adminScreen(stage) {
  if (!accountName()) return location.replace('#/sign-in');
  const { reports } = await host.reports();
  const rows = reports.map((report) => reportRow(report, () => adminScreen(stage)));
  showSheet(
    stage,
    'Administration',
    h('h1', {}, 'Administration'),
    card(
      'Reports',
      rows.length > 0
        ? h('ul', { class: 'rows' }, rows)
        : h('p', { class: 'muted' }, 'No report is open.'),
    ),
    card('Players', h('div', { class: 'buttons' }, accountActions())),
    card('Games', h('div', { class: 'buttons' }, unlistAction(), pruneAction())),
  );
}
