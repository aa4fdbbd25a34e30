// The dialog for a move's comment and judgement. However it is closed, only Discard drops them.
import { openDialog } from '../dialog.js';
import { askBeforeLeaving, h } from '../dom.js';
import { choice } from '../fields.js';
import { lineTo } from './desk.js';
import { GLYPHS, glyphOf } from './words.js';

/** @import { AnalysisCommand, NodeView } from '../protocol.js' */

/** @param {import('./desk.js').Desk} desk */
export function openComment(desk) {
  const { nodes, node: index } = desk.view;
  const [node, line] = [nodes[index], lineTo(index, nodes)];
  const field = h('textarea', { rows: 4, autofocus: true, maxlength: 10_000 }, node.comment);
  const oldNag = String(glyphOf(node)?.nag ?? '');
  const glyphs = GLYPHS.map(({ nag, sign }) => /** @type {[string, string]} */ ([`${nag}`, sign]));
  const problem = h('p', { class: 'problem', role: 'alert' });
  const finished = new AbortController();
  const form = h(
    'form',
    { method: 'dialog' },
    h('label', { class: 'field' }, 'Comment', field),
    node.parent !== null && choice('Judgement', 'nag', oldNag, [['', 'None'], ...glyphs]),
    problem,
    h(
      'div',
      { class: 'choices' },
      h('button', { type: 'button', onclick: discard }, 'Discard'),
      h('button', { class: 'primary' }, 'Save'),
    ),
  );
  const nag = () => String(new FormData(form).get('nag') ?? oldNag);
  const isChanged = () => field.value !== node.comment || nag() !== oldNag;

  /** @param {NodeView} now @returns {AnalysisCommand[]} */
  function commandsFor(now) {
    // A review that is running may have added a remark since the dialog opened.
    const added = now.comment.startsWith(node.comment)
      ? now.comment.slice(node.comment.length)
      : '';
    /** @type {AnalysisCommand[]} */
    const commands = [{ type: 'comment', text: `${field.value} ${added}` }];
    if (nag() !== oldNag) commands.push({ type: 'glyph', nag: Number(nag()) || undefined });
    return commands;
  }

  function discard() {
    finished.abort();
    form.closest('dialog')?.close();
  }

  function open() {
    const dialog = openDialog(node.san ? `Comment on ${node.san}` : 'Comment on the start', form);
    dialog.addEventListener('close', async () => {
      if (finished.signal.aborted || !isChanged() || (await desk.annotate(line, commandsFor)))
        return finished.abort();
      problem.textContent = 'It could not be saved. Try again.';
      open();
    });
  }

  askBeforeLeaving(isChanged, finished.signal);
  open();
}
