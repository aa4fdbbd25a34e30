// Holds the page to the oldest browsers that the manual names, by MDN's compatibility data.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { checkScripts } from './compatibility/scripts.js';
import { checkStyles } from './compatibility/styles.js';
import { OLDEST, data, lacking } from './compatibility/support.js';

const WEB = fileURLToPath(new URL('../web', import.meta.url));
const read = (path) => readFileSync(join(WEB, path), 'utf8');
const filesOf = (ending) =>
  readdirSync(WEB, { recursive: true }).filter((it) => it.endsWith(ending));

/** Each sample with what must be found in it, if anything. */
const STYLES = [
  ['a { b { color: red } }', /nesting is not in Safari/],
  ['a { @media print { color: red } }', /nesting/],
  ['a { --text: light-dark(#000, #fff) }', /light-dark\(\) is not in Safari/],
  ['a:not(:has(b)) { color: red }', /:has is not in Firefox 115$/],
  ['@supports not selector(:has(*)) { a:has(b) { color: red } }', /:has/],
  ['a { user-select: none }', /user-select is not in Safari 16.4$/],
  ['a { grid-template-columns: subgrid }', /subgrid is not in Chrome 111$/],
  ['a { color: rgb(from red r g b) }', /rgb\(from/],
  ['a { height: 2lh }', /lh is not in Firefox/],
  ['@starting-style { a { opacity: 0 } }', /@starting-style/],
  ['@media (scripting: none) { a { color: red } }', /scripting/],
  ['@supports selector(:has(*)) { a:has(b) { color: red } }'],
  ['a { user-select: none; -webkit-user-select: none; height: 100dvh }'],
];
const SCRIPTS = [
  ['AbortSignal.any([])', /AbortSignal\.any is not in Safari/],
  ['Object.groupBy([], String)', /Object\.groupBy/],
  ['Promise.withResolvers()', /Promise\.withResolvers/],
  ['new Set().union(new Set())', /Set\.union/],
  ['[1].values().map(String)', /Iterator\.map/],
  ["'a'.isWellFormed()", /String\.isWellFormed is not in Firefox/],
  ["document.querySelector('p')?.showPopover()", /HTMLElement\.showPopover/],
  ['const { wakeLock } = navigator', /Navigator\.wakeLock is not in/],
  ['requestIdleCallback(() => {})', /requestIdleCallback is not in Safari/],
  ["document.addEventListener('scrollend', () => {})", /scrollend/],
  ["h('search')", /<search> is not in Safari/],
  ["h('details', { name: 'a' })", /<details name>/],
  ["h('p', { popover: true })", /<p popover>/],
  ["h('p', { onscrollend() {} })", /scrollend/],
  ['navigator.vibrate?.(1); AbortSignal.timeout(1); [1].toSorted()'],
];

/** SIMD, and what Rust uses unasked. */
const WASM_FEATURES = [
  'fixed-width-SIMD',
  'bulk-memory-operations',
  'multi-value',
  'non-trapping-float-to-int-conversions',
  'reference-types',
  'sign-extension-operations',
];

function assertFinds(findings, [sample, expected]) {
  if (expected) assert.match(findings.join('\n'), expected, sample);
  else assert.deepEqual(findings, [], sample);
}

const folder = mkdtempSync(join(tmpdir(), 'vorchess-samples-'));
after(() => rmSync(folder, { recursive: true }));
const samples = SCRIPTS.map((_, index) => join(folder, `${index}.js`));
samples.forEach((file, index) => writeFileSync(file, `${SCRIPTS[index][0]};\nexport {};`));
// One program for both, since most of its cost is reading the browser's declarations.
const inScripts = checkScripts([...samples, ...filesOf('.js').map((it) => join(WEB, it))]);

it('finds newer CSS in samples', () =>
  STYLES.forEach((sample) => assertFinds(checkStyles('sample', sample[0]), sample)));

it('finds newer JavaScript in samples', () =>
  SCRIPTS.forEach((sample, index) => assertFinds(inScripts[index], sample)));

it('finds none in the style sheets', () =>
  assert.deepEqual(
    filesOf('.css').flatMap((file) => checkStyles(file, read(file))),
    [],
  ));

it('finds none in the scripts', () => assert.deepEqual(inScripts.slice(samples.length).flat(), []));

it('finds what the engine needs in the oldest browsers', () => {
  const needs = WASM_FEATURES.map((name) => data.webassembly[name]);
  needs.push(data.api.Worker.Worker.ecmascript_modules);
  assert.ok(needs.every(Boolean));
  assert.deepEqual(needs.flatMap(lacking), []);
});

it('names the same browsers to an older one, and in the manual', () => {
  const names = Object.entries(OLDEST)
    .map((it) => it.join(' '))
    .join(', ');
  for (const file of ['old-browser.js', '../../../docs/browser.md'])
    assert.ok(read(file).includes(names), `${file} must say "${names}"`);
});
