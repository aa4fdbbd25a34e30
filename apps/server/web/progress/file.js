// Taking one's progress to another browser, as a file.
import { announce, download, h, messageOf } from '../dom.js';
import { icon } from '../icons.js';
import { noteSolved, solvedLessons } from '../learning/lessons.js';
import { loadProgress, mergeProgress } from '../learning/progress.js';
import { textOf } from '../text.js';

/** @import { Transport } from '../transport/types.js' */

const MOST_BYTES = 4_000_000;

/** @param {Transport} transport */
async function exportProgress(transport) {
  const { progress } = await loadProgress(transport);
  const text = JSON.stringify({ ...progress, lessons: solvedLessons() });
  download('vorchess-progress.json', new Blob([text], { type: 'application/json' }));
}

/** @param {Transport} transport @param {File} file */
async function importProgress(transport, file) {
  if (file.size > MOST_BYTES)
    throw new Error('that file is over 4 MB, so it is no file of progress');
  const text = await textOf(new Uint8Array(await file.arrayBuffer()));
  await mergeProgress(transport, text);
  const { lessons } = JSON.parse(text);
  const known = (await transport.courses()).flatMap((course) => course.lessons);
  for (const { id } of known) if (Array.isArray(lessons) && lessons.includes(id)) noteSolved(id);
}

/** @param {Transport} transport @param {() => Promise<void>} changed */
export function fileCard(transport, changed) {
  const [done, problem] = [h('p', { hidden: true }), h('p', { class: 'problem', role: 'alert' })];
  const picker = h('input', { type: 'file', accept: '.json,application/json', hidden: true });

  /** @param {() => Promise<void>} work */
  async function attempt(work) {
    [done.hidden, problem.textContent] = [true, ''];
    await work().catch((error) => (problem.textContent = messageOf(error)));
  }

  picker.addEventListener('change', () =>
    attempt(async () => {
      const [file] = picker.files ?? [];
      // Otherwise the same file could not be chosen again.
      picker.value = '';
      if (!file) return;
      await importProgress(transport, file);
      await changed();
      [done.hidden, done.textContent] = [false, 'The file has been added to your progress.'];
      announce(done.textContent);
    }),
  );
  return h(
    'section',
    { class: 'card sheet' },
    h('h2', {}, 'Keep it safe'),
    h(
      'p',
      { class: 'muted' },
      'Your progress is kept in this browser only. Importing a file adds to it, and loses nothing.',
    ),
    h(
      'div',
      { class: 'choices' },
      h(
        'button',
        { onclick: () => attempt(() => exportProgress(transport)) },
        icon('download'),
        'Export',
      ),
      h('button', { onclick: () => picker.click() }, icon('upload'), 'Import'),
    ),
    picker,
    done,
    problem,
  );
}
