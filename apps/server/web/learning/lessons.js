// Which lessons have been solved here, and lists that tick them off.
import { h } from '../dom.js';
import { icon } from '../icons.js';
import { idsOf, recall, remember } from '../storage.js';

/** @param {string} id */
export const lessonRoute = (id) => `#/learn/${id}`;

/** @param {{ id: string }} lesson */
export const isSolved = ({ id }) => recall(`lesson.${id}`, false);

/** @param {string} id */
export const noteSolved = (id) => remember(`lesson.${id}`, true);

/** The first lesson not yet solved, or else the first. @param {import('../protocol.js').Course} course */
export const nextOf = ({ lessons }) => lessons.find((it) => !isSolved(it)) ?? lessons[0];

export const solvedLessons = () => idsOf('lesson');

/**
 * An entry of a `lesson-list`.
 * @param {{ href: string, index: number, isSolved: boolean, isCurrent: boolean }} entry
 * @param {import('../dom.js').Child} label
 */
export function markedLink({ href, index, isSolved, isCurrent }, label) {
  const mark = isSolved
    ? h('span', { class: 'mark solved', role: 'img', 'aria-label': 'Solved:' }, icon('tick'))
    : h('span', { class: 'mark' }, index + 1);
  return h('li', {}, h('a', { href, 'aria-current': isCurrent && 'page' }, mark, label));
}
