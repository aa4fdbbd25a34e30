// The referee: says whether a move is legal in a position, and by which rule.
import { editorRoute, readLink } from '../board-links.js';
import { loadGeometry, loadStart } from '../board/art.js';
import { Board } from '../board/board.js';
import { followKeyboard } from '../board/keyboard.js';
import { followPointer } from '../board/pointer.js';
import { turnBoard } from '../board/viewpoint.js';
import { capitalise, fill, h, messageOf, sentence } from '../dom.js';
import { toolButton } from '../icons.js';
import { describePly, describeSpace, spaceName } from '../play/words.js';
import { rulesOf } from '../rulebook/book.js';
import { houseBanner } from '../rulebook/in-force.js';
import { usualRules } from '../rulebook/switches.js';
import { rulesList } from '../rulebook/text.js';
import { isRefusal } from '../transport/refusal.js';
import { readEvening } from './evening.js';

/** @import { Hand } from '../board/pointer.js' */
/** @import { AnalysisView, Color, MoveView } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */
/**
 * @typedef {object} Question
 * @property {string} text
 * @property {{ color: Color, space: string }} man
 * @property {string} to
 * @property {boolean} [promotes]
 * @property {string} [rule] the id of the rule to quote
 */

/** Opens the editor on a board with only the kings, to which few men need adding. @param {Transport} transport */
async function enterPosition(transport) {
  const { game, variant } = readEvening();
  const ruleset = usualRules(game?.variant ?? variant);
  const { pieces, portals } = await loadStart(ruleset.variant);
  let { fen } = await transport.ask('editor', { ...ruleset, edit: { type: 'clear' } });
  for (const { space, color, role } of [
    ...pieces.filter((piece) => piece.role === 'king'),
    ...portals.map((portal) => ({ ...portal, role: undefined })),
  ])
    ({ fen } = await transport.ask('editor', {
      ...ruleset,
      fen,
      edit: { type: 'put', space, color, role },
    }));
  return editorRoute(ruleset, fen);
}

/**
 * The move, or why there is none. It is judged as if it were its owner's turn.
 * @param {Transport} transport @param {AnalysisView} view @param {Question} question
 * @returns {Promise<MoveView | string>}
 */
async function judge(transport, { variant, house, board }, { man, to, promotes }) {
  const state = { variant, house, fen: board.fen };
  if (man.color !== board.turn && board.players.includes(man.color)) {
    const turned = await transport.ask('editor', {
      ...state,
      edit: { type: 'turn', color: man.color },
    });
    const [fault] = turned.faults;
    if (fault) return `It cannot be ${capitalise(man.color)}’s turn: ${fault.message}.`;
    state.fen = turned.fen;
  }
  const { moves } = (await transport.ask('analysis', { state })).board;
  const ways = moves.filter((move) => move.from === man.space && move.to === to);
  const found = ways.find((move) => move.promoted?.role === 'queen') ?? (!promotes && ways[0]);
  if (found) return found;
  try {
    const long = man.space + to + (promotes ? 'q' : '');
    await transport.ask('analysis', { state, command: { type: 'play', moves: [long] } });
  } catch (error) {
    if (isRefusal(error, 'illegal-move', 'game-over')) return messageOf(error);
    throw error;
  }
  return `No move leads from ${man.space} to ${spaceName(to)}.`;
}

/** What people at a round board most often dispute. @param {AnalysisView} view @returns {Question[]} */
function usualQuestions({ variant, board }) {
  if (!rulesOf(variant).has_vortex) return [];
  const brink = [...board.moves, ...board.reach].filter(({ to }) => to === '@');
  const kings = board.pieces.filter(({ role }) => role === 'king');
  const pawns = board.pieces.filter(
    ({ role, space }) => role === 'pawn' && brink.some(({ from }) => from === space),
  );
  return [
    ...kings.map((man) => ({
      text: `May ${capitalise(man.color)}’s king enter?`,
      man,
      to: '@',
      rule: 'V13',
    })),
    ...pawns.map((man) => ({
      text: `Can the pawn on ${man.space} promote?`,
      man,
      to: '@',
      promotes: true,
      rule: 'V8',
    })),
  ];
}

/** Any piece can be sent anywhere. @param {Board} board @param {(from: string, to: string) => void} send @returns {Hand} */
function freeHand(board, send) {
  const spaces = () => board.geometry.spaces.map(({ square }) => square);
  /** @param {string} [space] */
  function select(space) {
    hand.selected = space;
    board.mark({ mode: 'move', selected: space, targets: [], premove: [] });
  }
  /** @type {Hand} */
  const hand = {
    selected: undefined,
    landsAnywhere: true,
    movable: () => spaces().filter((space) => board.men.has(space)),
    targets: () => spaces().filter((space) => hand.selected && space !== hand.selected),
    touch(space) {
      const from = hand.selected;
      select(!from && space && board.men.has(space) ? space : undefined);
      if (from && space && space !== from) send(from, space);
    },
    drop: (space) => void (space !== hand.selected && hand.touch(space)),
    aim() {},
    cancel: () => select(),
  };
  return hand;
}

/** @param {import('../router.js').Stage} stage @param {Transport} transport @param {string} [link] */
export async function refereeScreen({ root, signal }, transport, link) {
  if (!link) {
    const route = await enterPosition(transport);
    return signal.aborted ? undefined : location.replace(route);
  }
  const view = await transport.ask('analysis', { state: await readLink(link) });
  /** @type {Color} */
  let viewpoint = 'white';
  const board = new Board(await loadGeometry(view.variant, viewpoint));
  if (signal.aborted) return;

  const answer = h('div', { class: 'answer', role: 'status' });
  /** @type {Question | undefined} */
  let latest;

  /** @param {Question} question */
  async function ask(question) {
    latest = question;
    scrollTo(0, 0);
    const verdict = await judge(transport, view, question).catch(
      (error) => new Error(messageOf(error)),
    );
    if (question !== latest) return;
    if (verdict instanceof Error)
      return void fill(answer, h('p', { class: 'problem' }, verdict.message));
    const { text, man, rule } = question;
    const isLegal = typeof verdict !== 'string';
    board.showArrows(isLegal ? [{ way: verdict, kind: 'better' }] : []);
    fill(
      answer,
      h('p', { class: 'muted' }, text),
      h('p', { class: isLegal ? 'yes' : 'no' }, isLegal ? 'Yes' : 'No'),
      h(
        'p',
        {},
        isLegal
          ? describePly({ color: man.color, san: verdict.san, move: verdict })
          : sentence(verdict),
      ),
      isLegal &&
        man.color !== view.board.turn &&
        h('p', {}, `That is, on ${capitalise(man.color)}’s turn.`),
      // The rules for three only add to those for two.
      rule && rulesList({ variant: 'vorchess', house: view.house }, rule),
    );
  }

  const hand = freeHand(board, (from, to) => {
    const [man] = [...view.board.pieces, ...view.board.portals].filter(
      ({ space }) => space === from,
    );
    void ask({ text: `Is ${from} to ${spaceName(to)} legal?`, man, to });
  });
  followPointer(board, hand);
  followKeyboard(board, hand, (space) => describeSpace(view.board, space));

  async function turn() {
    viewpoint = await turnBoard(board, view.variant, viewpoint).catch(() => viewpoint);
    board.showArrows([]);
    hand.cancel();
    board.show(view.board, []);
  }

  document.title = 'Referee · vorchess';
  root.className = 'game lesson referee';
  fill(
    root,
    h('div', { class: 'stage' }, board.element),
    h(
      'div',
      { class: 'panel' },
      h(
        'header',
        { class: 'with-pen' },
        h('h1', {}, 'Ask the referee'),
        h('p', { class: 'muted small' }, 'Is a move legal? Touch the piece, then where it goes.'),
        board.sketch.pen,
      ),
      houseBanner(view),
      answer,
      h(
        'div',
        { class: 'questions' },
        usualQuestions(view).map((it) => h('button', { onclick: () => ask(it) }, it.text)),
      ),
      h(
        'div',
        { class: 'controls' },
        toolButton(
          'edit',
          'Edit position',
          () => (location.hash = editorRoute(view, view.board.fen)),
        ),
        toolButton('turn', 'Turn', turn),
        toolButton('clock', 'Table', () => (location.hash = '#/table')),
      ),
    ),
  );
  board.show(view.board, []);
}
