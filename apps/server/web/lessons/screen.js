// One lesson: a board, a task, and a word on each try.
import { loadGeometry } from '../board/art.js';
import { fill, h } from '../dom.js';
import { lessonRoute, noteSolved } from '../learning/lessons.js';
import { Exercise } from '../play/exercise.js';
import { openSetup } from '../setup.js';
import { VARIANTS } from '../variants.js';
import { lessonList } from './list.js';

/**
 * @param {import('../router.js').Stage} stage
 * @param {import('../transport/types.js').Transport} transport
 * @param {string} id
 */
export async function lessonScreen(stage, transport, id) {
  const ask = (/** @type {string[]} */ moves) => transport.ask('lessons', { lesson: id, moves });
  const [courses, first] = await Promise.all([transport.courses(), ask([])]);
  const [course] = courses.filter(({ lessons }) => lessons.some((lesson) => lesson.id === id));
  const { variant, lessons } = course;
  const index = lessons.findIndex((lesson) => lesson.id === id);
  const geometry = await loadGeometry(variant, first.boards[0].turn);
  if (stage.signal.aborted) return;

  const { title } = lessons[index];
  const exercise = new Exercise(stage, geometry, {
    title,
    place: `${VARIANTS[variant].name} · ${index + 1} of ${lessons.length}`,
    first,
    ask,
    advanced: showStep,
    vortexFor: first.vortex_for,
  });

  function showStep() {
    const { state, text, task, spaces, solutions } = exercise.attempt.view;
    if (state === 'solved') noteSolved(id);
    fill(exercise.aside, h('nav', { 'aria-label': 'Lessons' }, lessonList(course, id)));
    if (state !== 'solved') {
      exercise.draw({ spaces });
      const showMe = h('button', { onclick: () => exercise.showMove(solutions) }, 'Show me');
      return exercise.showTask(text, task, showMe);
    }
    const next = lessons[index + 1];
    const play = () => openSetup(transport, variant, 'computer');
    exercise.showEnd(
      'Well done',
      text,
      !next && h('a', { class: 'button', href: '#/learn' }, 'All lessons'),
      next
        ? h('a', { class: 'button primary', href: lessonRoute(next.id) }, 'Next lesson')
        : h('button', { class: 'primary', onclick: play }, 'Play the computer'),
    );
  }

  document.title = `${title} · Learn ${VARIANTS[variant].name}`;
  showStep();
}
