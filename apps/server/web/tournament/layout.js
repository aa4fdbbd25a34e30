// Arranges a tournament's screen, and redraws the parts that a view changes.
import { announce, fill, h, messageOf, sentence } from '../dom.js';
import { recall, remember } from '../storage.js';
import { button, hint, refresh } from './controls.js';
import { tournamentRoute } from './links.js';
import { nextStep, roundControls } from './organiser.js';
import { pairingList } from './pairings.js';
import { keepPass } from './passes.js';
import { joinForm, openJoin, playerCard, whereabouts } from './player.js';
import { playerList } from './players.js';
import { openResult } from './result.js';
import { eventTools, publicLink } from './sharing.js';
import { standingsTable, tieBreakKey } from './standings.js';
import { describeStage, describeTerms, titleOf } from './words.js';

/** @import { OrganiserAction, PairingView, TournamentView } from '../protocol.js' */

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
  #act;
  #join;

  /**
   * @param {HTMLElement} root
   * @param {import('./passes.js').Pass} pass
   * @param {import('./organiser.js').Act} act
   * @param {import('./player.js').Join} join
   */
  constructor(root, pass, act, join) {
    this.#root = root;
    this.#pass = pass;
    this.#act = act;
    this.#join = join;
  }

  /** @param {TournamentView} view */
  show(view) {
    const previous = this.#view;
    this.#view = view;
    if (!previous) this.#mount(view);
    if (view.rounds.length !== previous?.rounds.length) this.#round = 0;
    const { organiser, you, stage, entries_open, players, rounds, total_rounds } = view;
    const canJoin = entries_open && you === null;
    this.#root.className = stage === 'finished' ? 'event finished' : 'event';
    refresh(this.#tools, [organiser, you === null], () => eventTools(this.#pass, view));
    refresh(this.#status, [describeStage(view), nextStep(view), total_rounds], () => [
      h(
        'div',
        {},
        h('h2', {}, describeStage(view)),
        organiser && h('p', { class: 'muted' }, nextStep(view).text),
        organiser &&
          stage === 'gathering' &&
          hint('Save the organiser’s link, in case you need another browser.'),
      ),
      organiser && roundControls(this.#act, this.#attempt, view),
    ]);
    refresh(this.#joining, canJoin, () => canJoin && !organiser && joinForm(this.#join));
    refresh(
      this.#mine,
      [you, view.your_game, whereabouts(view), rounds.length, total_rounds],
      () => you !== null && playerCard(view),
    );
    refresh(this.#entries, [entries_open, canJoin, stage === 'finished'], () =>
      this.#entryControls(view, canJoin),
    );
    refresh(
      this.#players,
      [players, you, rounds.length > 0],
      () => (organiser || rounds.length === 0) && playerList(this.#act, view),
    );
    this.#showRounds();
    const news = summary(view);
    if (!previous || news !== summary(previous)) announce(news);
  }

  /** @param {TournamentView} view */
  #mount(view) {
    const title = titleOf(view);
    document.title = `${title} · vorchess`;
    if (view.organiser || view.you !== null) keepPass(this.#pass.id, { title });
    const sums = h('input', { type: 'checkbox', checked: recall('sums', false) });
    sums.addEventListener('change', () => {
      remember('sums', sums.checked);
      this.#showRounds();
    });
    fill(
      this.#heading,
      h('h1', {}, h('bdi', {}, title)),
      h('p', { class: 'muted' }, describeTerms(view)),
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

  #showRounds() {
    const view = this.#view;
    if (!view) return;
    const { rounds, standings, you, stage } = view;
    const round = rounds.at(this.#round - 1);
    // The players have the main column until there are pairings to put there.
    const column = (round ? this.#invitation : this.#standings).parentElement;
    if (this.#players.parentElement !== column) column?.append(this.#players);
    refresh(
      this.#pairings,
      [round, rounds.length, you],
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
    return [
      table.game &&
        h('a', { class: 'button', href, 'data-key': `game${at}`, 'aria-label': go + at }, go),
      view.organiser &&
        button(enter, () => openResult(this.#act, view, round, table), {
          class: !table.result && !table.game && 'primary',
          'data-key': `result${at}`,
          'aria-label': enter + at,
        }),
    ];
  }

  /** @param {TournamentView} view @param {boolean} canJoin */
  #entryControls({ organiser, entries_open: isOpen, stage }, canJoin) {
    const toggle = () => this.#attempt({ type: 'set-entries', open: !isOpen });
    return [
      hint(
        isOpen
          ? 'Whoever has it can join or watch.'
          : 'Entries are closed. Whoever has it can watch.',
      ),
      organiser &&
        stage !== 'finished' &&
        h(
          'div',
          { class: 'choices' },
          button(isOpen ? 'Close entries' : 'Open entries', toggle, { 'data-key': 'entries' }),
          canJoin && button('Join as a player', () => openJoin(this.#join)),
        ),
    ];
  }

  /** @param {OrganiserAction} action */
  #attempt = async (action) => {
    if (this.#isAttempting) return;
    [this.#isAttempting, this.problem.textContent] = [true, ''];
    await this.#act(action).catch((error) => {
      this.problem.textContent = messageOf(error);
      this.problem.scrollIntoView({ block: 'nearest' });
    });
    this.#isAttempting = false;
  };
}

/**
 * What a screen reader is told when it changes: not every result of a large round.
 * @param {TournamentView} view
 */
function summary(view) {
  const stage =
    view.stage === 'playing' ? `Round ${view.rounds.length} is on` : describeStage(view);
  return [sentence(stage), view.you !== null && whereabouts(view)].filter(Boolean).join(' ');
}
