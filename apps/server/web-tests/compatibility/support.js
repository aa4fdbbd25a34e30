// The oldest browsers that the page must work in, and what MDN's data says that they lack.
import { createRequire } from 'node:module';

export const data = createRequire(import.meta.url)('@mdn/browser-compat-data');

export const OLDEST = { Safari: 16.4, Chrome: 111, Firefox: 115 };

/** Each browser's names in the data, on a computer and on a phone. */
const EDITIONS = {
  Safari: ['safari', 'safari_ios'],
  Chrome: ['chrome', 'chrome_android'],
  Firefox: ['firefox', 'firefox_android'],
};

/** Not a number for "never" and "preview". */
const versionOf = (text) => parseFloat(String(text).replace('≤', ''));

const covers = (statement, version) =>
  !(statement.flags || statement.prefix || statement.alternative_name) &&
  versionOf(statement.version_added) <= version &&
  !(versionOf(statement.version_removed) <= version);

/** Which of the oldest browsers lack an entry of the data, such as `['Safari 16.4']`. */
export function lacking(feature) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const has = (edition, version) =>
    [support[edition] ?? []].flat().some((it) => covers(it, version));
  return Object.entries(OLDEST)
    .filter(([name, version]) => !EDITIONS[name].every((edition) => has(edition, version)))
    .map((browser) => browser.join(' '));
}

/** A line for a report, or none if all the oldest browsers have the feature. */
export function finding(place, name, feature) {
  const browsers = lacking(feature);
  return browsers.length > 0 ? [`${place}: ${name} is not in ${browsers.join(', ')}`] : [];
}
