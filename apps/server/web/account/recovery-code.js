// The server tells a recovery code once, so the tab holds it until its owner has put it away.
import { button, card } from '../community/forms.js';
import { recallInTab, rememberInTab } from '../community/tab.js';
import { download, h } from '../dom.js';
import { copyField } from '../link-box.js';

/** @param {string} name @param {string} code */
export const noteRecoveryCode = (name, code) => rememberInTab('recovery', { name, code });

export const forgetRecoveryCode = () => noteRecoveryCode('', '');

/** @param {string} account @param {() => void} done */
export function recoveryCard(account, done) {
  const { name, code } = recallInTab('recovery', { name: '', code: '' });
  if (name !== account) return undefined;
  const text = `Site: ${location.origin}${location.pathname}\nName: ${name}\nRecovery code: ${code}\n`;
  const save = () => download(`vorchess-${name}.txt`, new Blob([text], { type: 'text/plain' }));
  const finish = () => {
    forgetRecoveryCode();
    done();
  };
  const element = card(
    'Keep your recovery code',
    h(
      'p',
      {},
      'This site has no e-mail address of yours. If you lose your password, this code sets a new one. It is shown only now, and replaces any earlier code.',
    ),
    copyField(code, 'Recovery code'),
    h(
      'div',
      { class: 'buttons' },
      button('Save it as a file', save),
      button('I have kept it', finish, { class: 'primary' }),
    ),
  );
  element.classList.add('urgent');
  return element;
}
