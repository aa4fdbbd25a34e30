// Run from apps, which the patterns are relative to.
import { existsSync, readdirSync } from 'node:fs';
import js from '@eslint/js';
import globals from 'globals';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

/** The folders of the page that hold a screen. */
const SCREENS = readdirSync('server/web').filter((it) => existsSync(`server/web/${it}/screen.js`));

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-implied-eval': 'error',
    },
  },
  {
    files: ['server/web/**'],
    ignores: ['**/*.{css,html,svg,ts}'],
    // Newer syntax is beyond the oldest browsers.
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        ...MARKUP.map((property) => ({ property, message: 'Names must stay text: use dom.js.' })),
      ],
    },
  },
  {
    files: ['server/web/old-browser.js'],
    languageOptions: { ecmaVersion: 5, sourceType: 'script' },
    rules: { 'no-var': 'off' },
  },
  {
    files: ['server/web/**/*.js'],
    ignores: ['server/web/{main,page}.js'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: `/(${SCREENS.join('|')})/`,
              message: 'Only main.js and page.js import a screen: move what is shared out of it.',
            },
          ],
        },
      ],
    },
  },
  {
    ignores: ['server/web/**'],
    languageOptions: {
      globals: {
        ...globals.node,
        document: 'readonly',
        window: 'readonly',
        DataTransfer: 'readonly',
        MutationObserver: 'readonly',
      },
    },
  },
];
