import { h, svg } from './dom.js';

const STROKES = {
  first: 'M6 5v14M18 5l-7 7 7 7',
  back: 'M15 5l-7 7 7 7',
  forward: 'M9 5l7 7-7 7',
  last: 'M18 5v14M6 5l7 7-7 7',
  turn: 'M4 12a8 8 0 0 1 14-5.3L20 9M20 4v5h-5M20 12a8 8 0 0 1-14 5.3L4 15M4 20v-5h5',
  takeback: 'M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3',
  redo: 'M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3',
  folder: 'M3 5h7l2 3h9v11H3z',
  draw: 'M5 9h14M5 15h14',
  flag: 'M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0',
  close: 'M6 6l12 12M18 6L6 18',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  link: 'M9 15l6-6M11 6l1.5-1.5a4.9 4.9 0 0 1 7 7L18 13M13 18l-1.5 1.5a4.9 4.9 0 0 1-7-7L6 11',
  phone:
    'M8 3h8a1.5 1.5 0 0 1 1.5 1.5v15A1.5 1.5 0 0 1 16 21H8a1.5 1.5 0 0 1-1.5-1.5v-15A1.5 1.5 0 0 1 8 3zM11 17.5h2',
  computer: 'M7 7h10v10H7zM10 3v4M14 3v4M10 17v4M14 17v4M3 10h4M3 14h4M17 10h4M17 14h4',
  people:
    'M6 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 20c0-7 12-7 12 0M16 5.2a3 3 0 0 1 0 5.6M18 15c2 .8 3 2.5 3 5',
  sound: 'M4 10v4h4l4 4V6l-4 4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12',
  silence: 'M4 10v4h4l4 4V6l-4 4zM16 9.5l5 5M21 9.5l-5 5',
  theme: 'M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z',
  help: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.9.5-1.2 1-1.2 1.8M12 16.8v.1',
  upload: 'M12 16V5M7 9l5-5 5 5M5 20h14',
  list: 'M9 6h11M9 12h11M9 18h11M4.5 6v.1M4.5 12v.1M4.5 18v.1',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4',
  pen: 'M9 15l1-4 8-8 3 3-8 8zM5 13c-4 3-2 8 3 7s6 2 12 0',
  picture: 'M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9v.1',
  printer: 'M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z',
  comment: 'M4 5h16v11h-9l-4 4v-4H4z',
  promote: 'M5 4h14M12 20V9M7 13l5-5 5 5',
  bin: 'M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13',
  graph: 'M4 4v16h16M8 15l3.5-5 3.5 3 5-7',
  move: 'M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3',
  house: 'M3 11l9-7 9 7M6 9v11h12V9M10 20v-6h4v6',
  tick: 'M5 12.5l5 5L19 7',
  bag: 'M9 7L7 3h10l-2 4M9 7h6c7 6 7 14-3 14S2 13 9 7z',
  clock: 'M4 13a8 8 0 1 0 16 0 8 8 0 1 0-16 0M12 9v4l2.5 2M9.5 2h5',
  sliders:
    'M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0',
  bulb: 'M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4',
  alert: 'M12 4l9 16H3zM12 10v4M12 17v.1',
  target: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 12v.1',
  calendar: 'M4 6h16v14H4zM4 11h16M8 3v4M16 3v4',
  book: 'M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14',
  person: 'M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4.5 21c0-8.5 15-8.5 15 0',
  locked: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
  open: 'M6 11h12v9H6zM8.5 11V7a3.5 3.5 0 0 1 6.8-1.2',
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    'svg',
    { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svg('path', { d: STROKES[name] }),
  );

/**
 * A button that shows only an icon.
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const iconButton = (name, label, onclick) =>
  h(
    'button',
    { type: 'button', class: 'quiet square', title: label, 'aria-label': label, onclick },
    icon(name),
  );

/**
 * A quiet button with an icon and a label.
 * @param {IconName} name
 * @param {string} label
 * @param {(event: Event) => unknown} onclick
 */
export const toolButton = (name, label, onclick) =>
  h('button', { class: 'quiet', onclick }, icon(name), label);
