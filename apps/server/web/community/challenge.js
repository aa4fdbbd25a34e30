// Challenging a player by name.
import { capitalise, h } from '../dom.js';
import { CLOCKS, choice, clockChoice, nameInput, tick } from '../fields.js';
import { rulesOf } from '../rulebook/book.js';
import { recall, remember } from '../storage.js';
import { ACCOUNT_SEAT, keepTicket, noteSettled } from '../tickets.js';
import { VARIANTS, VARIANT_IDS, chosenVariant } from '../variants.js';
import { primeSound } from '../play/sounds.js';
import { nameField, openForm } from './forms.js';
import * as host from './host.js';
import { accountName } from './identity.js';
import { recallInTab, rememberInTab } from './tab.js';

/** @import { Color, VariantId } from '../protocol.js' */

/** Of a person's tabs, this is the one that goes to the game. @param {string} id */
export const wasSentHere = (id) => recallInTab('challenge', '') === id;

/** @param {string} to an account's name, if it is known */
export function openChallenge(to = '') {
  const variants = VARIANT_IDS.filter((id) => rulesOf(id).players.length === 2).map((id) =>
    h('option', { value: id, selected: id === chosenVariant() }, VARIANTS[id].name),
  );
  const colors = ['white', 'black'].map(
    (color) => /** @type {[string, string]} */ ([color, capitalise(color)]),
  );
  const fields = [
    !to && nameField('The player’s name', { name: 'to' }),
    h('label', { class: 'field' }, 'Game', h('select', { name: 'variant' }, variants)),
    clockChoice(recall('challenge-clock', '10+5')),
    choice('Your colour', 'color', '', [...colors, ['', 'Random']]),
    accountName()
      ? tick('Rated', { name: 'rated', checked: recall('rated', false) })
      : h('label', { class: 'field' }, 'Your name', nameInput({ placeholder: 'Anonymous' })),
  ];
  openForm(
    to ? `Challenge ${to}` : 'Challenge a player',
    fields,
    'Send the challenge',
    async (value) => {
      primeSound();
      const { id, token } = await host.challenge({
        to: to || value('to').trim(),
        variant: /** @type {VariantId} */ (value('variant')),
        clock: CLOCKS[value('clock')],
        color: /** @type {Color} */ (value('color')) || undefined,
        rated: value('rated') !== '',
        name: value('name').trim() || undefined,
      });
      remember('challenge-clock', value('clock'));
      if (!accountName()) remember('name', value('name').trim());
      rememberInTab('challenge', id);
      keepTicket(id, accountName() ? ACCOUNT_SEAT : token);
      // The game may never come to be, so the home screen need not ask after it for ever.
      noteSettled(id, true);
    },
  );
}
