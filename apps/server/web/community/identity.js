// Who this browser is to the server: an account, or else a guest with a secret of their own.
import { forget, randomText, recall, remember } from '../storage.js';
import { ACCOUNT_SEAT, dropAccountSeats } from '../tickets.js';

const stored = () => recall('account', { name: '', token: '', isAdmin: false });

export const accountName = () => stored().name;
export const accountToken = () => stored().token;
export const isAdmin = () => stored().isAdmin;

/** What tells the lobby that two tabs or two seeks are one person's. It holds no seat. */
export function personToken() {
  if (!recall('guest', '')) remember('guest', randomText());
  return accountToken() || recall('guest', '');
}

/** The token to send for a seat. @param {string} token as a ticket has it */
export const bearerFor = (token) => (token === ACCOUNT_SEAT ? accountToken() : token);

/** The name that a guest last gave. */
export const guestName = () =>
  accountName() ? undefined : String(recall('name', '')) || undefined;

/** @type {(() => void)[]} */
const listeners = [];
let known = JSON.stringify(stored());

function tellIfChanged() {
  const before = known;
  known = JSON.stringify(stored());
  if (known !== before) listeners.forEach((listener) => listener());
}
addEventListener('storage', tellIfChanged);

/** Also for a change in another tab. @param {() => void} listener */
export const onAccountChange = (listener) => void listeners.push(listener);

/** @param {{ name: string, token: string, isAdmin: boolean }} account */
export function noteAccount({ name, token, isAdmin }) {
  // A guest can no longer play under that name.
  if (recall('name', '').toLowerCase() === name.toLowerCase()) forget('name');
  remember('account', { name, token, isAdmin });
  tellIfChanged();
}

/** Leaves nothing of the account to whoever uses this browser next. */
export function forgetAccount() {
  forget('account');
  dropAccountSeats();
  tellIfChanged();
}
