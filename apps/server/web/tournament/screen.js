// A tournament's own screen, for its organiser, its players and anyone who watches.
import { remember } from '../storage.js';
import { follow } from './follow.js';
import * as host from './host.js';
import { Layout } from './layout.js';
import { tournamentRoute } from './links.js';
import { keepPass, passFor } from './passes.js';
import { usher } from './usher.js';

/** @import { OrganiserAction } from '../protocol.js' */
/** @import { Stage } from '../router.js' */

/**
 * Opens a private link. Its token is kept only if it is good, so a damaged link loses nothing.
 * @param {Stage} stage @param {string} id @param {string} role @param {string} token
 */
export async function claimScreen(stage, id, role, token) {
  const view = await host.look(id, token);
  if (stage.signal.aborted) return;
  const isGood = role === 'organiser' ? view.organiser : view.you !== null;
  if (isGood) keepPass(id, { [role]: token });
  // The address bar is what people copy, and what a projector shows.
  history.replaceState(null, '', tournamentRoute(id));
  await tournamentScreen(stage, id, isGood ? '' : `That is not the whole of the ${role}’s link.`);
}

/** @param {Stage} stage @param {string} id @param {string} warning */
export async function tournamentScreen(stage, id, warning = '') {
  // Joining starts the screen again, as a player.
  const joined = new AbortController();
  const signal = AbortSignal.any([stage.signal, joined.signal]);
  const pass = passFor(id);
  const layout = new Layout(stage.root, pass, act, join);
  layout.problem.textContent = warning;
  const take = follow({ root: stage.root, signal }, id, [pass.organiser, pass.player], (view) =>
    layout.show(view),
  );
  usher(id);

  /** @param {OrganiserAction} action */
  async function act(action) {
    take(await host.organise(id, pass.organiser, action));
  }

  /** @param {string} name */
  async function join(name) {
    keepPass(id, { player: (await host.join(id, name)).token });
    remember('name', name);
    if (signal.aborted) return usher(id);
    joined.abort();
    await tournamentScreen(stage, id);
  }
}
