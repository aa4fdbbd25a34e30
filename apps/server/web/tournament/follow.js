import { fill, h, sentence } from '../dom.js';
import { showTrouble } from '../router.js';
import { watch } from './host.js';

/** @import { TournamentView } from '../protocol.js' */

/**
 * Keeps a screen up to date, and tells its user when it is not. With two tokens the view is the
 * latest that either has had, with the rights of both.
 * @param {import('../router.js').Stage} stage
 * @param {string} id
 * @param {string[]} tokens empty ones are skipped
 * @param {(view: TournamentView) => void} show
 * @returns {(view: TournamentView) => void} takes a view that came some other way
 */
export function follow(stage, id, tokens, show) {
  const offline = h('p', { class: 'offline', role: 'alert' }, 'No connection. Trying again…');
  const held = tokens.filter(Boolean);
  /** @type {TournamentView[]} */
  const views = [];
  let hasShown = false;

  /** @param {number} index @param {TournamentView} view */
  function take(index, view) {
    if (stage.signal.aborted || view.seq < (views[index]?.seq ?? 0)) return;
    views[index] = view;
    const all = Object.values(views);
    if (all.length < held.length) return;
    const [latest] = all.toSorted((a, b) => b.seq - a.seq);
    const { you, your_game } = all.find((each) => each.you !== null) ?? latest;
    const { organiser, lent_seats } = all.find((each) => each.organiser) ?? all[0];
    hasShown = true;
    show({ ...latest, you, your_game, organiser, lent_seats });
  }

  (held.length > 0 ? held : ['']).forEach((token, index) =>
    watch(id, token, stage.signal, {
      view(view) {
        offline.remove();
        take(index, view);
      },
      dropped() {
        // The server may come back from a backup, with a lower `seq`.
        delete views[index];
        if (!hasShown) fill(stage.root, offline);
        else if (!offline.isConnected) stage.root.append(offline);
      },
      failed: (why) => showTrouble(stage, sentence(why)),
    }),
  );
  return (view) => take(0, view);
}
