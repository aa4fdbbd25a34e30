// Run from apps, which the patterns are relative to.
import js from '@eslint/js';
import globals from 'globals';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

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
    languageOptions: { globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        ...MARKUP.map((property) => ({ property, message: 'Names must stay text: use dom.js.' })),
      ],
    },
  },
  {
    ignores: ['server/web/**'],
    languageOptions: {
      globals: {
        ...globals.node,
        document: 'readonly',
        DataTransfer: 'readonly',
        MutationObserver: 'readonly',
      },
    },
  },
];
