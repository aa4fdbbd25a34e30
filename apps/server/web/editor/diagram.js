// The editor's board as a picture with a caption, whether or not it is a valid position.
import { pictureImage, pictureSavers } from '../board/saving.js';
import { openDialog } from '../dialog.js';
import { fill, h, messageOf, set } from '../dom.js';

/** @import { Color, EditorView } from '../protocol.js' */

const LONGEST_CAPTION = 300;
const TYPING_PAUSE_MS = 250;

/**
 * @param {import('../transport/types.js').Transport} transport
 * @param {EditorView} view
 * @param {Color} viewpoint
 * @param {import('../board-links.js').Drawing} drawing
 * @param {(caption: string) => void} onCaption
 */
export function openDiagram(transport, { variant, house, fen }, viewpoint, drawing, onCaption) {
  const preview = h('div', { class: 'diagram-preview' });
  const problem = h('p', { class: 'problem', role: 'alert' });
  const field = h('textarea', { rows: 2, maxlength: LONGEST_CAPTION }, drawing.caption);
  const request = { state: { variant, house, fen }, viewpoint, free_form: true, ...drawing };
  const picture = () => transport.ask('analysis/picture', { ...request, caption: field.value });

  async function showPreview() {
    const caption = field.value;
    try {
      const image = set(pictureImage(await picture()), { alt: 'The diagram' });
      if (caption === field.value) fill(preview, image);
      problem.textContent = '';
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  }

  let pause = 0;
  field.addEventListener('input', () => {
    onCaption(field.value);
    clearTimeout(pause);
    pause = setTimeout(showPreview, TYPING_PAUSE_MS);
  });
  void showPreview();
  openDialog(
    'Diagram',
    preview,
    h('label', { class: 'field' }, 'Caption', field),
    problem,
    h('div', { class: 'choices' }, pictureSavers(`${variant}-diagram`, picture, problem)),
  );
}
