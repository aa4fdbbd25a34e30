import { fill, set } from './dom.js';
import { icon, iconButton } from './icons.js';
import { recall, remember } from './storage.js';

export const wantsSound = () => recall('sound', false);

/** Puts the switches for sound and theme in the page's header. */
export function mountSettings() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const isDark = () => recall('dark', system.matches);
  const toggle = (/** @type {string} */ key, /** @type {() => boolean} */ read) => () => {
    remember(key, !read());
    show();
  };
  const sound = iconButton('sound', 'Sound', toggle('sound', wantsSound));
  const theme = iconButton('theme', 'Dark theme', toggle('dark', isDark));
  function show() {
    fill(
      set(sound, { 'aria-pressed': String(wantsSound()) }),
      icon(wantsSound() ? 'sound' : 'silence'),
    );
    set(theme, { 'aria-pressed': String(isDark()) });
    document.documentElement.dataset.theme = isDark() ? 'dark' : 'light';
  }
  system.addEventListener('change', show);
  document.getElementById('settings')?.append(sound, theme);
  show();
}
