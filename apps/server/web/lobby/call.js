// Getting the attention of someone who is waiting on another screen, or in another tab.
import { announce } from '../dom.js';
import { playTune } from '../play/sounds.js';
import { gameRoute } from '../router.js';

let stopMarking = () => {};

/**
 * Puts `news` in front of the tab's title until the tab is looked at, whatever a screen writes
 * there meanwhile. It uses no timer, since a hidden tab's timers are held back.
 * @param {string} news
 */
export function markTitle(news) {
  stopMarking();
  if (!document.hidden && document.hasFocus()) return;
  const prefix = `● ${news} · `;
  const mark = () =>
    document.title.startsWith(prefix) || (document.title = prefix + document.title);
  const observer = new MutationObserver(mark);
  observer.observe(document.head, { childList: true, subtree: true, characterData: true });
  mark();
  const seen = new AbortController();
  stopMarking = () => {
    seen.abort();
    observer.disconnect();
    document.title = document.title.replace(prefix, '');
  };
  addEventListener('focus', stopMarking, { signal: seen.signal });
  document.addEventListener('visibilitychange', () => document.hidden || stopMarking(), {
    signal: seen.signal,
  });
}

/** Goes to a game that has just begun. It sounds even with the sound of moves off. @param {string} id */
export function callTo(id) {
  location.hash = gameRoute(id);
  playTune('notice');
  markTitle('Your game has begun');
  announce('Your game has begun.');
}
