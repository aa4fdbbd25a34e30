// A tournament's own screen, for its organiser, its players and anyone who watches.
import { keepEntry, keepPass, passFor, playerToken } from '../passes.js';
import { primeSound } from '../play/sounds.js';
import { remember } from '../storage.js';
import { tournamentRoute } from '../tournament-links.js';
import { follow } from './follow.js';
import { Layout } from './layout.js';
import { usher } from './usher.js';
import { titleOf } from './words.js';
import * as host from './host.js';

/** @import { Stage } from '../router.js' */

/**
 * Opens a private link. Its token is kept only if it is good, so a damaged link loses nothing.
 * @param {Stage} stage @param {string} id @param {string} role @param {string} token
 */
export async function claimScreen(stage, id, role, token) {
  const view = await host.look(id, token);
  if (stage.signal.aborted) return;
  const isGood = role === 'organiser' ? view.organiser : view.you !== null;
  if (role === 'organiser' && isGood) keepPass(id, { organiser: token });
  if (role === 'player' && view.you !== null) keepEntry(id, token, view.you, true);
  // The address bar is what people copy, and what a projector shows.
  history.replaceState(null, '', tournamentRoute(id));
  await tournamentScreen(stage, id, isGood ? '' : `That is not the whole of the ${role}’s link.`);
}

/** @param {Stage} stage @param {string} id @param {string} warning */
export async function tournamentScreen(stage, id, warning = '') {
  const pass = { ...passFor(id), player: playerToken(id) };
  const layout = new Layout(stage.root, pass, {
    act: async (action, seq) => take(await host.organise(id, pass.organiser, action, seq)),
    addList: (list) => host.addList(id, pass.organiser, list),
    async join(name, listed) {
      // This may be the player's last gesture before the round starts.
      void primeSound();
      const entry = await host.join(id, { name, listed, secret: pass.player });
      remember('name', entry.name);
      enterAs(entry.name);
    },
  });
  layout.problem.textContent = warning;
  /** @type {string | null | undefined} */
  let known;
  const take = follow(stage, id, [pass.organiser, pass.player], (view) => {
    if (view.you !== known && (view.organiser || view.you !== null)) {
      keepPass(id, { title: titleOf(view) });
      if (view.you !== null) enterAs(view.you);
    }
    known = view.you;
    layout.show(view);
  });
  usher(id);

  /** @param {string} name */
  function enterAs(name) {
    keepEntry(id, pass.player, name, false);
    usher(id);
  }
}
