// Texts and links to pass on.
import { announce, fill, h } from './dom.js';

/** @import { Transport } from './transport/types.js' */

/**
 * A text with a button to copy it.
 * @param {string} text
 * @param {string} label
 */
export function copyField(text, label) {
  const attributes = { readonly: true, 'aria-label': label };
  const field = text.includes('\n')
    ? h('textarea', { ...attributes, rows: 3 }, text)
    : h('input', { ...attributes, value: text });
  field.addEventListener('focus', () => field.select());
  const copy = h('button', { class: 'primary' }, 'Copy');
  copy.addEventListener('click', async () => {
    field.select();
    // Pages served over plain HTTP on a home network have no `navigator.clipboard`.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    copy.textContent = copied || document.execCommand('copy') ? 'Copied' : 'Copy it by hand';
    announce(copy.textContent);
  });
  return h('div', { class: 'field-row' }, field, copy);
}

/**
 * A link to copy, with its QR code unless it is `bare`.
 * @param {Transport} transport
 * @param {string} route
 * @param {string} label
 */
export function linkBox(transport, route, label, { bare = false } = {}) {
  const box = h('div', { class: 'link-box' });
  void transport.share(route).then(({ url, qr, isLocal }) => {
    if (bare) return fill(box, copyField(url, label));
    return fill(
      box,
      qr &&
        h('img', { class: 'qr', src: qr, alt: 'The link as a QR code', width: 168, height: 168 }),
      copyField(url, label),
      isLocal &&
        h(
          'p',
          { class: 'muted small' },
          'Only this computer can open it. For other devices and a QR code, start the server with ',
          h('code', {}, '--listen 0.0.0.0:8081'),
          '.',
        ),
    );
  });
  return box;
}
