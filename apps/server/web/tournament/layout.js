// Arranges a tournament's screen, and redraws the parts that a view changes.
import { announce, fill, h, messageOf, sentence } from '../dom.js';
import { houseBanner } from '../rulebook/in-force.js';
import { recall, remember } from '../storage.js';
import { tournamentRoute } from '../tournament-links.js';
import { button, hint, refresh } from './controls.js';
import { JoinForms } from './joining.js';
import { nextStep, roundControls } from './organiser.js';
import { pairingList } from './pairings.js';
import { playerCard, whereabouts } from './player.js';
import { playerList } from './players.js';
import { openResult } from './result.js';
import { eventTools, openEntryLink, openHandOver, publicLink } from './sharing.js';
import { standingsTable, tieBreakKey } from './standings.js';
import { describeStage, describeTerms, hasRoundLeft, titleOf } from './words.js';

/** @import { ListEntered, OrganiserAction, PairingView, TournamentView } from '../protocol.js' */
/**
 * What the screen asks of the server. Each fails with the server's reason.
 * @typedef {object} Requests
 * @property {(action: OrganiserAction, seq: number) => Promise<void>} act
 * @property {(list: Blob) => Promise<ListEntered>} addList
 * @property {import('./joining.js').Join} join
 */

/** @param {string} label @param {string} style */
const card = (label, style = '') => h('section', { class: `card ${style}`, 'aria-label': label });

export class Layout {
  problem = h('p', { class: 'problem', role: 'alert' });
  #heading = h('div');
  #tools = h('div', { class: 'event-buttons' });
  #status = h('div', { class: 'event-status' });
  #joining = card('Join');
  #mine = card('Your entry', 'event-mine');
  #pairings = card('Pairings');
  #table = h('div');
  #standings = card('Standings');
  #entries = h('div', { class: 'event-entries' });
  #invitation = card('Invitation');
  #players = card('Players');
  /** The earlier round on show; 0 follows the latest. */
  #round = 0;
  #isAttempting = false;
  /** @type {TournamentView | undefined} */
  #view;
  #root;
  #pass;
  #requests;
  #joinForms;

  /**
   * @param {HTMLElement} root
   * @param {import('../passes.js').Pass} pass
   * @param {Requests} requests
   */
  constructor(root, pass, requests) {
    this.#root = root;
    this.#pass = pass;
    this.#requests = requests;
    this.#joinForms = new JoinForms(requests.join);
  }

  /** @param {TournamentView} view */
  show(view) {
    const previous = this.#view;
    this.#view = view;
    if (previous) this.problem.textContent = '';
    else this.#mount(view);
    if (view.rounds.length !== previous?.rounds.length) this.#round = 0;
    const { organiser, you, stage, entries_open, players, rounds, total_rounds } = view;
    this.#joinForms.show(view);
    const canJoin = this.#joinForms.isOffered;
    this.#root.className = stage === 'finished' ? 'event finished' : 'event';
    refresh(this.#tools, [organiser, you], () =>
      eventTools(this.#pass, view, () => this.#roundOnShow()?.round),
    );
    const abilities = [view.can_start_round, view.can_undo_round, rounds.length, total_rounds];
    const status = [describeStage(view), nextStep(view), abilities];
    refresh(this.#status, status, () => [
      h(
        'div',
        {},
        h('h2', {}, describeStage(view)),
        organiser && h('p', { class: 'muted' }, nextStep(view)),
        organiser &&
          stage === 'gathering' &&
          hint('Save the organiser’s link, in case you need another browser.'),
      ),
      organiser && roundControls(this.#look, view),
    ]);
    refresh(this.#joining, canJoin, () => canJoin && !organiser && this.#joinForms.element);
    refresh(
      this.#mine,
      [you, view.your_game, whereabouts(view), rounds.length, total_rounds],
      () => you !== null && playerCard(view, () => openEntryLink(this.#pass.id, this.#pass.player)),
    );
    refresh(this.#entries, [entries_open, canJoin, hasRoundLeft(view)], () =>
      this.#entryControls(view, canJoin),
    );
    refresh(
      this.#players,
      [players, you, hasRoundLeft(view), rounds.length > 0],
      () => (organiser || rounds.length === 0) && playerList(this.#look, view),
    );
    this.#showRounds();
    const news = summary(view);
    if (!previous || news !== summary(previous)) announce(news);
  }

  /** @param {TournamentView} view */
  #mount(view) {
    const title = titleOf(view);
    document.title = `${title} · vorchess`;
    const sums = h('input', { type: 'checkbox', checked: recall('sums', false) });
    sums.addEventListener('change', () => {
      remember('sums', sums.checked);
      this.#showRounds();
    });
    fill(
      this.#heading,
      h('h1', {}, h('bdi', {}, title)),
      h('p', { class: 'muted' }, describeTerms(view)),
      houseBanner(view),
    );
    fill(
      this.#standings,
      h(
        'div',
        { class: 'event-row' },
        h('h2', {}, 'Standings'),
        h('label', { class: 'tick' }, sums, 'Show the sums'),
      ),
      this.#table,
      tieBreakKey(view),
    );
    fill(this.#invitation, h('h2', {}, 'Public link'), publicLink(this.#pass.id), this.#entries);
    fill(
      this.#root,
      h('header', { class: 'event-row' }, this.#heading, this.#tools),
      h('div', { class: 'card event-desk' }, this.#status, this.problem),
      h('div', { class: 'event-main' }, this.#joining, this.#mine, this.#pairings, this.#standings),
      h('div', { class: 'event-side' }, this.#invitation),
    );
  }

  #roundOnShow() {
    return this.#view?.rounds.at(this.#round - 1);
  }

  #showRounds() {
    const view = this.#view;
    if (!view) return;
    const { rounds, standings, you, stage } = view;
    const round = this.#roundOnShow();
    // The players have the main column until there are pairings to put there.
    const column = (round ? this.#invitation : this.#standings).parentElement;
    if (this.#players.parentElement !== column) column?.append(this.#players);
    refresh(
      this.#pairings,
      [round, rounds.length, you, view.lent_seats],
      () =>
        round && [
          h(
            'div',
            { class: 'event-row' },
            h('h2', {}, `Round ${round.round}`),
            rounds.length > 1 && this.#roundPicker(round.round, rounds.length),
          ),
          pairingList(round, you, (table) => this.#tableTools(view, round.round, table)),
        ],
    );
    const withSums = recall('sums', false);
    refresh(this.#table, [standings, you, stage, withSums], () => standingsTable(view, withSums));
    this.#standings.hidden = !round;
    // Once it is over, the standings are what people come for.
    const isAbove = this.#standings.nextSibling === this.#pairings;
    if (stage === 'finished' && !isAbove) this.#pairings.before(this.#standings);
    if (stage !== 'finished' && isAbove) this.#pairings.after(this.#standings);
  }

  /** @param {number} shown @param {number} paired */
  #roundPicker(shown, paired) {
    const buttons = Array.from({ length: paired }, (_, index) => {
      const round = index + 1;
      const pick = () => {
        this.#round = round;
        this.#showRounds();
      };
      return button(String(round), pick, {
        class: 'square',
        'aria-label': `Round ${round}`,
        'aria-current': round === shown && 'true',
      });
    });
    return h('div', { class: 'event-rounds', role: 'group', 'aria-label': 'Rounds' }, buttons);
  }

  /** @param {TournamentView} view @param {number} round @param {PairingView} table */
  #tableTools(view, round, table) {
    const [watch, enter] = table.result ? ['Replay', 'Correct'] : ['Watch', 'Enter result'];
    const at = ` at table ${table.table}`;
    const href = `${tournamentRoute(this.#pass.id)}/game/${table.game}`;
    const isMine = !table.result && table.seats.some(({ name }) => name === view.you);
    const go = isMine ? 'Play' : watch;
    const lent = view.organiser && view.lent_seats.find(({ game }) => game === table.game);
    return [
      lent &&
        button('Hand over', () => openHandOver(href, lent.token), {
          class: 'primary',
          'data-key': `hand over${at}`,
          'aria-label': `Hand over${at}`,
        }),
      table.game &&
        !lent &&
        h('a', { class: 'button', href, 'data-key': `game${at}`, 'aria-label': go + at }, go),
      view.organiser &&
        button(enter, () => openResult(this.#look(), round, table), {
          class: !table.result && !table.game && 'primary',
          'data-key': `result${at}`,
          'aria-label': enter + at,
        }),
    ];
  }

  /** @param {TournamentView} view @param {boolean} canJoin */
  #entryControls(view, canJoin) {
    const isOpen = view.entries_open;
    const toggle = () => this.#look().attempt({ type: 'set-entries', open: !isOpen });
    const closed = hasRoundLeft(view) ? 'Entries are closed.' : 'No round is left to enter.';
    return [
      hint(isOpen ? 'Whoever has it can join or watch.' : `${closed} Whoever has it can watch.`),
      view.organiser &&
        h(
          'div',
          { class: 'choices' },
          hasRoundLeft(view) &&
            button(isOpen ? 'Close entries' : 'Open entries', toggle, { 'data-key': 'entries' }),
          canJoin && button('Join as a player', () => this.#joinForms.open()),
        ),
    ];
  }

  /** @type {import('./organiser.js').Look} */
  #look = () => {
    const view = /** @type {TournamentView} */ (this.#view);
    /** @param {OrganiserAction} action */
    const act = (action) => this.#requests.act(action, view.seq);
    const { addList } = this.#requests;
    return { view, act, addList, attempt: (action) => this.#attempt(() => act(action)) };
  };

  /** @param {() => Promise<void>} act */
  async #attempt(act) {
    if (this.#isAttempting) return;
    [this.#isAttempting, this.problem.textContent] = [true, ''];
    await act().catch((error) => {
      this.problem.textContent = messageOf(error);
      this.problem.scrollIntoView({ block: 'nearest' });
    });
    this.#isAttempting = false;
  }
}

/**
 * What a screen reader is told when it changes: not every result of a large round.
 * @param {TournamentView} view
 */
function summary(view) {
  const stage = view.rounds.at(-1)?.tables.some((table) => !table.result)
    ? `Round ${view.rounds.length} is on`
    : describeStage(view);
  return [sentence(stage), view.you !== null && whereabouts(view)].filter(Boolean).join(' ');
}
