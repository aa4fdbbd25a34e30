// Finds what the oldest browsers lack in a style sheet. An `@supports` that names it excuses it.
import postcss from 'postcss';
import { data, finding } from './support.js';

const { properties, selectors, types, 'at-rules': atRules } = data.css;

/** A browser that ignores these loses a nicety at most. */
const HARMLESS =
  /^(-webkit-tap-highlight-color|@page|accent-color|cursor|forced-color-adjust|resize|scrollbar-width)\b/;

/** The entry nearest to the top with that name: `light-dark` is under `color`. */
function typeNamed(name, level = [types]) {
  if (level.length === 0) return undefined;
  const below = (entry) =>
    Object.keys(entry).flatMap((key) => (key === '__compat' ? [] : entry[key]));
  return level.find((entry) => entry[name])?.[name] ?? typeNamed(name, level.flatMap(below));
}

const matches = (text, pattern) =>
  [...text.replace(/'[^']*'|"[^"]*"/g, '').matchAll(pattern)].map(([, name]) => name);

/** Each feature that a node uses, as its name and its entry in the data. */
function* featuresOf(node) {
  if (node.type !== 'decl' && node.type !== 'comment' && node.parent.type === 'rule')
    yield ['nesting', selectors.nesting];
  if (node.type === 'rule') {
    for (const name of matches(node.selector, /:([a-z][\w-]*)/g))
      yield [`:${name}`, selectors[name]];
  } else if (node.type === 'atrule') {
    yield [`@${node.name}`, atRules[node.name]];
    for (const name of matches(node.params, /\((?:min-|max-)?([\w-]+)/g))
      yield [name, atRules[node.name]?.[name]];
  } else if (node.type === 'decl') {
    const { prop, value, parent } = node;
    const hasPrefixedTwin = parent.some((twin) => twin.prop === `-webkit-${prop}`);
    if (parent.type === 'rule' && !hasPrefixedTwin) {
      yield [prop, properties[prop]];
      for (const word of matches(value, /(?<![\w-])([a-z][\w-]*)/g))
        yield [`${prop}: ${word}`, properties[prop]?.[word]];
    }
    for (const name of matches(value, /([\w-]+)\(/g)) yield [`${name}()`, typeNamed(name)];
    for (const name of matches(value, /(\w+)\(from /g))
      yield [`${name}(from`, types.color[name]?.relative_syntax];
    for (const unit of matches(value, /\d([a-z]+)\b/g)) yield [unit, types.length[unit]];
  }
}

function isGuarded({ parent }, name) {
  if (!parent) return false;
  const asks = parent.name === 'supports' && !parent.params.startsWith('not');
  return (asks && parent.params.includes(name.replace('()', '('))) || isGuarded(parent, name);
}

export function checkStyles(file, text) {
  const findings = [];
  postcss.parse(text).walk((node) => {
    for (const [name, feature] of featuresOf(node)) {
      if (!HARMLESS.test(name) && !isGuarded(node, name))
        findings.push(...finding(`${file}:${node.source.start.line}`, name, feature));
    }
  });
  return findings;
}
