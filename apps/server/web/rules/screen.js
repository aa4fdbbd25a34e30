import { startPicture } from '../board/picture.js';
import { fill, h } from '../dom.js';
import { RULINGS_KEY, rulesList } from '../rulebook/text.js';
import { VARIANTS } from '../variants.js';

/** @param {import('../router.js').Stage} stage */
export async function rulesScreen({ root }) {
  document.title = 'Rules · vorchess';
  const sections = /** @type {const} */ (['vorchess', 'vorchess3', 'vortex']).map(
    async (variant) => {
      const { name, pitch } = VARIANTS[variant];
      return h(
        'section',
        { class: 'card', 'aria-label': name },
        h(
          'div',
          {},
          h('h2', {}, name),
          h('p', { class: 'muted' }, pitch),
          await startPicture(variant),
        ),
        rulesList({ variant, house: [] }),
      );
    },
  );
  root.className = 'rules-page';
  fill(
    root,
    h('h1', {}, 'If you know chess, you are nearly there'),
    h('p', { class: 'muted' }, RULINGS_KEY),
    await Promise.all(sections),
    h(
      'p',
      { class: 'muted' },
      'Vortex Chess Free is Vortex Chess with portals that never rest. In play, the board shows every move and explains every refusal.',
    ),
    h(
      'p',
      { class: 'muted' },
      'This is an unofficial implementation. VorChess is published at vorchess.com, and Vortex Chess is by Robert LeRoy.',
    ),
  );
}
