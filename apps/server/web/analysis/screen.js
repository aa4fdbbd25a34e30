// The analysis screen: finds what to open, and keeps it where a reload will find it again.
import { addressKeeper, readDrawing, readLink, recordRoute } from '../board-links.js';
import { loadGeometry } from '../board/art.js';
import { askBeforeLeaving } from '../dom.js';
import { ticketFor } from '../tickets.js';
import { VARIANTS, chosenVariant } from '../variants.js';
import { boardKeeper, keptBoards, lastBoard, listLastBoard, noteLastBoard } from './boards.js';
import { Desk } from './desk.js';
import { findingsFor } from './findings.js';
import { acceptGames } from './import.js';
import { Layout } from './layout.js';

/** @import { AnalysisCommand, AnalysisState, Color } from '../protocol.js' */
/** @import { Stage } from '../router.js' */
/** @import { Transport } from '../transport/types.js' */

/** Without a link, it is the board last worked on. @param {Stage} stage @param {Transport} transport @param {string} [link] */
export async function analysisScreen(stage, transport, link) {
  const fresh = { variant: chosenVariant() };
  if (link) await open(stage, transport, await linkedBoard(transport, link));
  // What was left must not lock the user out, if this host refuses it.
  else await open(stage, transport, lastBoard(fresh)).catch(() => open(stage, transport, fresh));
}

/** A drawing's caption becomes the comment. @param {Transport} transport @param {string} link */
async function linkedBoard(transport, link) {
  let state = await readLink(link);
  const { shapes, caption } = readDrawing(link);
  if (shapes.length === 0 && !caption) return state;
  for (const command of /** @type {AnalysisCommand[]} */ ([
    { type: 'draw', shapes },
    { type: 'comment', text: caption },
  ]))
    state = { pgn: (await transport.ask('analysis', { state, command })).pgn };
  return state;
}

/** @param {Stage} stage @param {Transport} transport @param {string} id */
export async function reviewScreen(stage, transport, id) {
  const [color] = ticketFor(id).colors;
  const seat = ticketFor(id).colors.length === 1 ? color : undefined;
  const layout = await open(stage, transport, { pgn: await transport.pgn(id) }, seat);
  if (!layout) return;
  layout.review.seat = seat;
  void layout.review.start();
}

/** @param {Stage} stage @param {Transport} transport @param {AnalysisState} state @param {Color} [seat] */
async function open(stage, transport, state, seat) {
  const view = await transport.ask('analysis', { state });
  const viewpoint = seat ?? findingsFor(view)?.seat ?? 'white';
  const geometry = await loadGeometry(view.variant, viewpoint);
  if (stage.signal.aborted) return undefined;
  const desk = new Desk(transport, view);
  const layout = new Layout(stage, transport, desk, geometry, viewpoint);
  const keepAddress = addressKeeper(stage.signal);
  listLastBoard();
  const keepBoard = boardKeeper(view);
  let isKept = true;
  desk.onRefusal = (why) => layout.coach.warn(why);
  desk.onChange = (before) => {
    // A change that was on its way when the user left is kept too.
    const isChanged = desk.view.pgn !== before.pgn;
    if (isChanged) isKept = keepBoard(desk.view);
    if (isChanged || desk.view.node !== before.node) noteLastBoard(desk.view);
    if (stage.signal.aborted) return;
    layout.show(before);
    if (isChanged && !isKept)
      layout.coach.warn('this browser cannot store the board, so save its PGN before you leave');
    if (desk.view !== before) void keepAddress(recordRoute(desk.view));
  };
  askBeforeLeaving(() => !isKept, stage.signal);
  acceptGames(transport, view, stage.signal);
  document.title = `Analysis · ${VARIANTS[view.variant].name}`;
  layout.show(view);
  const [last] = keptBoards();
  if (last && last.pgn !== view.pgn) layout.coach.say('Your earlier work is kept in My boards.');
  return layout;
}
