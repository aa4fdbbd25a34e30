// A game's chat. It starts folded, with the last line on its lid, so that it never hides the rules.
import { attempts, problemLine } from '../community/forms.js';
import { accountName } from '../community/identity.js';
import { chatLine } from '../community/names.js';
import { announce, fill, h, redraw } from '../dom.js';
import { tick } from '../fields.js';
import { recall, remember } from '../storage.js';

/** @import { ChatLine, Company, View } from '../protocol.js' */

const LONGEST_LINE = 300;

export class Chat {
  /** @type {Map<number, ChatLine>} */
  #lines = new Map();
  /** @type {Company['room']} */
  #room = null;
  #unread = 0;
  #hasHeard = false;
  #isMuted = recall('chat-muted', false);
  #summary = h('summary');
  #list = h('ol', { tabindex: 0, 'aria-label': 'What was said' });
  #input = h('input', {
    'aria-label': 'Say something',
    placeholder: 'Say something',
    maxlength: LONGEST_LINE,
    autocomplete: 'off',
    enterkeyhint: 'send',
  });
  #form = h('form', { class: 'field-row' }, this.#input, h('button', {}, 'Send'));
  #signIn = h('p', { class: 'small' }, h('a', { href: '#/sign-in' }, 'Sign in to write here'));
  #problem = problemLine();
  element = h('details', { class: 'chat', hidden: true, open: recall('chat-open', false) });

  /** @param {(text: string) => Promise<unknown>} say */
  constructor(say) {
    const mute = tick('Mute the chat', {
      checked: this.#isMuted,
      onchange: () => {
        remember('chat-muted', (this.#isMuted = !this.#isMuted));
        this.#draw();
      },
    });
    fill(this.element, this.#summary, this.#list, this.#form, this.#signIn, this.#problem, mute);
    this.element.addEventListener('toggle', () => {
      remember('chat-open', this.element.open);
      this.#draw();
      this.#list.scrollTop = this.#list.scrollHeight;
    });
    const attempt = attempts(this.#problem);
    this.#form.addEventListener('submit', (event) => {
      event.preventDefault();
      const typed = this.#input.value;
      if (typed.trim() === '') return;
      void attempt(async () => {
        await say(typed.trim());
        // The next line may have been begun meanwhile.
        if (this.#input.value.startsWith(typed))
          this.#input.value = this.#input.value.slice(typed.length);
      });
    });
  }

  /** @param {Company} company */
  hear({ chat, room }) {
    this.#room = room;
    const fresh = chat.filter((line) => !this.#lines.has(line.number));
    for (const line of fresh) this.#lines.set(line.number, line);
    if (this.#hasHeard && !this.#isMuted) {
      this.#unread += fresh.length;
      for (const { name, text } of fresh.slice(-3)) announce(`${name} says: ${text}`);
    }
    this.#hasHeard = true;
    this.#draw();
  }

  /** @param {View} view */
  show({ seats, you }) {
    const hasPartner = seats.some(
      (seat) => seat.name !== null && seat.level === null && !you.includes(seat.color),
    );
    const canWrite = this.#room !== null && (hasPartner || you.length === 0);
    this.element.hidden = !canWrite && this.#lines.size === 0;
  }

  #draw() {
    const lines = this.#isMuted
      ? []
      : [...this.#lines.values()].sort((a, b) => a.number - b.number);
    const { open } = this.element;
    if (open || this.#isMuted) this.#unread = 0;
    const last = open ? undefined : lines.at(-1);
    const title = this.#room === 'spectators' ? 'Spectators’ chat' : 'Chat';
    redraw(this.#summary, [title, last, this.#unread, this.#isMuted], () => [
      this.#isMuted ? `${title} (muted)` : title,
      this.#unread > 0 && h('span', { class: 'tag unread' }, `${this.#unread} new`),
      last && h('span', { class: 'last' }, h('bdi', {}, last.name), ': ', h('bdi', {}, last.text)),
    ]);
    const list = this.#list;
    const wasAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
    redraw(list, lines.length, () => lines.map(chatLine));
    if (wasAtEnd) list.scrollTop = list.scrollHeight;
    list.hidden = lines.length === 0;
    this.#form.hidden = this.#room === null || this.#isMuted;
    this.#signIn.hidden = this.#room !== null || accountName() !== '';
  }
}
