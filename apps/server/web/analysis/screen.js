// The analysis screen: finds what to open, and keeps it where a reload will find it again.
import { loadGeometry } from '../board/art.js';
import { recall, remember, ticketFor } from '../storage.js';
import { VARIANTS, chosenVariant } from '../variants.js';
import { Desk } from './desk.js';
import { acceptGames } from './import.js';
import { Layout } from './layout.js';
import { addressKeeper, readLink, recordRoute } from './links.js';

/** @import { AnalysisState, Color } from '../protocol.js' */
/** @import { Stage } from '../router.js' */
/** @import { Transport } from '../transport/types.js' */

/** Without a link, it is the board last worked on. @param {Stage} stage @param {Transport} transport @param {string} [link] */
export async function analysisScreen(stage, transport, link) {
  const fresh = { variant: chosenVariant() };
  if (link) await open(stage, transport, await readLink(link));
  // What was left must not lock the user out, if this host refuses it.
  else
    await open(stage, transport, recall('analysis', fresh)).catch(() =>
      open(stage, transport, fresh),
    );
}

/** @param {Stage} stage @param {Transport} transport @param {string} id */
export async function reviewScreen(stage, transport, id) {
  const [color] = /** @type {Color[]} */ (ticketFor(id).colors);
  const seat = ticketFor(id).colors.length === 1 ? color : undefined;
  const layout = await open(stage, transport, { pgn: await transport.pgn(id) }, seat);
  void layout?.review.start();
}

/** @param {Stage} stage @param {Transport} transport @param {AnalysisState} state @param {Color} viewpoint */
async function open(stage, transport, state, viewpoint = 'white') {
  const view = await transport.ask('analysis', { state });
  const geometry = await loadGeometry(view.variant, viewpoint);
  if (stage.signal.aborted) return undefined;
  const desk = new Desk(transport, view);
  const layout = new Layout(stage, transport, desk, geometry, viewpoint);
  const keepAddress = addressKeeper(stage.signal);
  desk.onRefusal = (why) => layout.coach.warn(why);
  desk.onChange = (before) => {
    if (stage.signal.aborted) return;
    layout.show(before);
    if (desk.view === before) return;
    remember('analysis', desk.state);
    void keepAddress(recordRoute(desk.view.pgn, desk.view.node));
  };
  acceptGames(transport, view.variant, stage.signal);
  document.title = `Analysis · ${VARIANTS[view.variant].name}`;
  layout.show(view);
  return layout;
}
