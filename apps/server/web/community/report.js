import { openDialog } from '../dialog.js';
import { h } from '../dom.js';
import { openForm } from './forms.js';
import * as host from './host.js';

/**
 * Asks what is wrong, and tells the site's administrators.
 * @param {{ player?: string, game?: string }} subject
 * @param {string} token an account's, or a seat's in the game
 */
export function openReport(subject, token) {
  const text = h('textarea', { name: 'text', rows: 4, maxlength: 1000, required: true });
  const fields = [
    h('label', { class: 'field' }, 'What happened?', text),
    subject.game && h('p', { class: 'muted small' }, 'The game and its chat are sent along.'),
  ];
  const title = subject.game ? 'Report this game' : `Report ${subject.player}`;
  openForm(title, fields, 'Send the report', async (value) => {
    await host.report({ ...subject, text: value('text') }, token);
    openDialog('Thank you', h('p', {}, 'The administrators of this site have your report.'));
  });
}
