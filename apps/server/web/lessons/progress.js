import { recall, remember } from '../storage.js';

/** @param {string} id */
export const lessonRoute = (id) => `#/learn/${id}`;

/** @param {{ id: string }} lesson */
export const isSolved = ({ id }) => recall(`lesson.${id}`, false);

/** @param {string} id */
export const noteSolved = (id) => remember(`lesson.${id}`, true);

/** The first lesson not yet solved, or else the first. @param {import('../protocol.js').Course} course */
export const nextOf = ({ lessons }) => lessons.find((it) => !isSolved(it)) ?? lessons[0];
