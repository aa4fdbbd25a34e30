// The lessons of each game, and how far this browser has got.
import { startPicture } from '../board/picture.js';
import { fill, h } from '../dom.js';
import { isSolved, lessonRoute, markedLink, nextOf } from '../learning/lessons.js';
import { learningTabs } from '../learning/parts.js';
import { VARIANTS } from '../variants.js';

/** @import { Course } from '../protocol.js' */

/**
 * @param {import('../router.js').Stage} stage
 * @param {import('../transport/types.js').Transport} transport
 */
export async function coursesScreen({ root }, transport) {
  document.title = 'Learn · vorchess';
  const cards = await Promise.all((await transport.courses()).map(card));
  root.className = 'courses';
  fill(
    root,
    learningTabs('Lessons'),
    h('h1', {}, 'Learn a game in five minutes'),
    h(
      'p',
      { class: 'muted' },
      'You need to know chess. Each lesson is a position and a move or two to find.',
    ),
    h('div', {}, cards),
  );
}

/** @param {Course} course */
async function card(course) {
  const { name, tag } = VARIANTS[course.variant];
  const solved = course.lessons.filter(isSolved).length;
  const verb = solved === 0 ? 'Learn' : solved < course.lessons.length ? 'Continue' : 'Repeat';
  return h(
    'section',
    { class: 'card', 'aria-label': name },
    h(
      'header',
      {},
      await startPicture(course.variant),
      h('div', {}, h('h2', {}, name), h('p', { class: 'muted' }, tag)),
    ),
    lessonList(course),
    h('a', { class: 'button primary', href: lessonRoute(nextOf(course).id) }, `${verb} ${name}`),
  );
}

/** @param {Course} course @param {string} [current] */
export const lessonList = ({ lessons }, current) =>
  h(
    'ol',
    { class: 'lesson-list' },
    lessons.map(({ id, title }, index) =>
      markedLink(
        { href: lessonRoute(id), index, isSolved: isSolved({ id }), isCurrent: id === current },
        title,
      ),
    ),
  );
