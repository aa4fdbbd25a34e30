// The ways to join: under a new name or, on real boards, under one that the organiser has listed.
import { accountName } from '../community/identity.js';
import { openDialog } from '../dialog.js';
import { h, redraw } from '../dom.js';
import { houseNotice } from '../rulebook/in-force.js';
import { recall } from '../storage.js';
import { LONGEST_NAME, field, refresh, sendingForm } from './controls.js';

/** @typedef {(name: string, listed: boolean) => Promise<void>} Join */

/** Made once, so that what is chosen or typed survives other people's entries. */
export class JoinForms {
  /** Whether the viewer can join in either way. */
  isOffered = false;
  element = h('div', { class: 'event-joining' });
  #names = h('select', { name: 'name', required: true });
  #house = h('div');
  #newHeading = h('h2');
  #listed;
  #new;
  /** @type {HTMLDialogElement | undefined} */
  #dialog;

  /** @param {Join} join */
  constructor(join) {
    const list = h('label', { class: 'field' }, 'Players on the list', this.#names);
    const name = field('Your name', {
      name: 'name',
      value: accountName() || recall('name', ''),
      required: true,
      maxlength: LONGEST_NAME,
      autocomplete: 'name',
    });
    this.#listed = h(
      'div',
      {},
      h('h2', {}, 'Find your table'),
      sendingForm([list], 'That is me', (answer) => join(answer('name'), true)),
    );
    this.#new = h(
      'div',
      {},
      this.#newHeading,
      sendingForm([name], 'Join', (answer) => join(answer('name'), false)),
    );
    this.element.append(this.#house, this.#listed, this.#new);
  }

  /** @param {import('../protocol.js').TournamentView} view */
  show({ variant, house, online, players, entries_open, stage, you }) {
    refresh(this.#house, house, () => houseNotice({ variant, house }));
    const unclaimed = online || stage === 'finished' ? [] : players.filter((each) => !each.online);
    const names = unclaimed.map(({ name }) => name).sort(new Intl.Collator().compare);
    const chosen = this.#names.value;
    redraw(this.#names, names, () => [
      h('option', { value: '' }, 'Choose…'),
      ...names.map((name) => h('option', { value: name, selected: name === chosen }, name)),
    ]);
    this.#listed.hidden = names.length === 0;
    this.#new.hidden = !entries_open;
    this.#newHeading.textContent =
      names.length > 0 ? 'Not on the list?' : 'Play in this tournament';
    this.isOffered = you === null && (entries_open || names.length > 0);
    if (this.isOffered) return;
    this.#dialog?.close();
    this.#forgetRefusals();
  }

  /** Shows the forms in a dialog, for an organiser who plays. */
  open() {
    this.#forgetRefusals();
    this.#dialog = openDialog('Join as a player', this.element);
    this.#dialog.classList.add('event-dialog');
  }

  #forgetRefusals() {
    this.element.querySelectorAll('.problem').forEach((problem) => problem.replaceChildren());
  }
}
