// The position editor: for entering what stands on a real board, and for making diagrams.
import {
  addressKeeper,
  editorRoute,
  positionRoute,
  readDrawing,
  readLink,
  refereeRoute,
} from '../board-links.js';
import { loadGeometry } from '../board/art.js';
import { Board } from '../board/board.js';
import { followKeyboard } from '../board/keyboard.js';
import { followPointer } from '../board/pointer.js';
import { turnBoard } from '../board/viewpoint.js';
import { announce, fill, h, messageOf, redraw, sentence } from '../dom.js';
import { icon, toolButton } from '../icons.js';
import { describeSpace } from '../play/words.js';
import { rulesOf, rulesetOf } from '../rulebook/book.js';
import { HouseSwitches } from '../rulebook/switches.js';
import { openSetup } from '../setup.js';
import { bindKeys } from '../shortcuts.js';
import { VARIANTS, chosenVariant, variantSelect } from '../variants.js';
import { openDiagram } from './diagram.js';
import { EditorHand } from './hand.js';
import { palette } from './palette.js';
import { stateControls } from './state.js';

/** @import { Color, Edit, EditorRequest, EditorView, VariantId } from '../protocol.js' */

/**
 * @param {import('../router.js').Stage} stage
 * @param {import('../transport/types.js').Transport} transport
 * @param {string} [link]
 */
export async function editorScreen({ root, signal }, transport, link) {
  const { variant: asked, house, fen } = link ? await readLink(link) : { variant: chosenVariant() };
  let view = await transport.ask('editor', { variant: asked, house, fen, with_reach: true });
  let { shapes, caption } = readDrawing(link);
  const { variant } = view;
  /** @type {Color} */
  let viewpoint = 'white';
  const board = new Board(await loadGeometry(variant, viewpoint));
  if (signal.aborted) return;

  /** @type {(Pick<EditorView, 'fen' | 'house'> & { shapes: string[] })[]} */
  const earlier = [];
  const keepAddress = addressKeeper(signal);
  const hand = new EditorHand(board, () => view, edit);
  const [controls, verdict] = [h('div', { class: 'state' }), h('div', { role: 'status' })];
  const switches = new HouseSwitches(view);
  const problem = h('p', { class: 'problem', role: 'alert' });
  const field = h('input', { spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off' });
  const undo = toolButton('takeback', 'Undo', () => ask(() => earlier.at(-1) ?? {}, true));
  const diagram = h('button', {}, icon('picture'), 'Diagram');
  const analyse = h('button', { class: 'primary' }, icon('graph'), 'Analyse');
  const play = h('button', {}, icon('computer'), 'Play');
  const referee = h('button', {}, 'Referee');
  let queue = Promise.resolve();
  let [waiting, refusals] = [0, 0];

  const address = () => editorRoute(view, view.fen, { shapes, caption });

  /**
   * Each request starts from the answer to the last.
   * @param {() => Partial<EditorRequest> & { shapes?: string[] }} request
   */
  function ask(request, isUndo = false) {
    waiting += 1;
    queue = queue.then(async () => {
      try {
        const before = { fen: view.fen, house: view.house, shapes };
        const { shapes: drawn, ...asked } = { variant, ...before, ...request() };
        const next = await transport.ask('editor', { ...asked, with_reach: true });
        if (signal.aborted) return;
        if (next.variant !== variant) return void (location.hash = editorRoute(next, next.fen));
        const oldAddress = address();
        [view, shapes] = [next, drawn];
        if (isUndo) earlier.pop();
        else if (address() !== oldAddress) earlier.push(before);
        field.value = view.fen;
        problem.textContent = '';
        const space = spaceOf(asked.edit);
        if (space) announce(describeSpace(view, space));
        void keepAddress(address());
      } catch (error) {
        problem.textContent = messageOf(error);
        refusals += 1;
      }
      waiting -= 1;
      show();
    });
  }

  /** @param {Edit} change */
  function edit(change) {
    ask(() => ({ edit: change }));
  }

  function show() {
    board.show(view, []);
    board.spotlight(
      view.faults.flatMap((fault) => fault.spaces),
      'fault',
    );
    // Controls are left as they were clicked until every click has had its answer.
    if (waiting === 0) {
      redraw(controls, [view.fen, view.house, refusals], () =>
        stateControls(view, (change) => ask(() => ({ edit: change(view) }))),
      );
      switches.show(view);
      board.sketch.show(shapes);
    }
    redraw(verdict, [view.faults, view.outcome_text], () => describeVerdict(view));
    undo.disabled = earlier.length === 0;
    referee.disabled = analyse.disabled = view.faults.length > 0;
    play.disabled = analyse.disabled || view.outcome_text !== null;
  }

  /**
   * The click may have come with a FEN that turns out to be wrong.
   * @param {HTMLButtonElement} button @param {() => unknown} handOver
   */
  const whenSettled = (button, handOver) =>
    button.addEventListener('click', async () => {
      await queue;
      if (field.value === view.fen && !button.disabled && !signal.aborted) handOver();
    });

  /** The two games with portals share their positions. @param {VariantId} next */
  function changeGame(next) {
    const isAlike = rulesOf(variant).has_portals && rulesOf(next).has_portals;
    location.hash = editorRoute(rulesetOf(next, view.house), isAlike ? view.fen : undefined, {
      shapes: isAlike ? shapes : [],
      caption,
    });
  }

  async function turn() {
    viewpoint = await turnBoard(board, variant, viewpoint).catch(() => viewpoint);
    show();
  }

  board.sketch.keep = (change) => ask(() => ({ shapes: change(shapes) }));
  followPointer(board, hand);
  followKeyboard(board, hand, (space) => describeSpace(view, space));
  bindKeys(signal, {
    Escape: () => hand.cancel(),
    Delete: () => hand.erase(),
    Backspace: () => hand.erase(),
    f: turn,
    u: () => undo.click(),
  });
  field.value = view.fen;
  field.addEventListener('focus', () => field.select());
  field.addEventListener('change', () => {
    const typed = field.value;
    ask(() => ({ fen: typed }));
  });
  switches.element.addEventListener('change', () => {
    const { chosen } = switches;
    ask(() => chosen);
  });
  whenSettled(analyse, () => (location.hash = positionRoute(view, view.fen, { shapes, caption })));
  whenSettled(diagram, () =>
    openDiagram(transport, view, viewpoint, { shapes, caption }, (text) => {
      caption = text;
      void keepAddress(address());
    }),
  );
  whenSettled(referee, () => (location.hash = refereeRoute(view, view.fen)));
  whenSettled(play, () => openSetup(transport, variant, 'computer', view));

  document.title = `Position editor · ${VARIANTS[variant].name}`;
  root.className = 'game editor';
  fill(
    root,
    h('div', { class: 'stage' }, board.element),
    h(
      'div',
      { class: 'panel' },
      palette(variant, board, hand, edit),
      controls,
      switches.element,
      h(
        'div',
        { class: 'outcome' },
        verdict,
        problem,
        h('div', { class: 'choices pairs' }, diagram, referee, play, analyse),
      ),
    ),
    h(
      'aside',
      { class: 'about', 'aria-label': 'This position' },
      h('div', { class: 'title' }, h('h1', {}, 'Position editor')),
      variantSelect('Game', variant, changeGame),
      h('label', { class: 'field' }, 'FEN', field),
      h(
        'div',
        { class: 'tools stacked' },
        toolButton('first', 'Starting position', () => ask(() => ({ fen: undefined, shapes: [] }))),
        toolButton('close', 'Clear the board', () =>
          ask(() => ({ edit: { type: 'clear' }, shapes: [] })),
        ),
        toolButton('turn', 'Turn the board', turn),
        undo,
      ),
    ),
  );
  show();
}

/** The space that an edit fills or empties. @param {Edit | null} [edit] */
function spaceOf(edit) {
  if (edit?.type === 'shift') return edit.to;
  return edit?.type === 'put' || edit?.type === 'take' ? edit.space : undefined;
}

/** @param {EditorView} view */
function describeVerdict({ faults, outcome_text: outcome }) {
  if (faults.length > 0)
    return [
      h(
        'ul',
        { class: 'faults' },
        faults.map(({ message }) => h('li', {}, sentence(message))),
      ),
      h('p', { class: 'muted small' }, 'It cannot be played, but it can be a diagram.'),
    ];
  const text = outcome ? `The game is over: ${outcome}.` : 'The position is valid.';
  return h('p', { class: 'valid' }, icon('tick'), text);
}
