// Finds what the oldest browsers lack in scripts. It goes by types, so it also knows the methods of
// an element or an array. A `?.` after a name excuses it. ESLint holds the syntax.
import { basename, dirname } from 'node:path';
import ts from 'typescript';
import { data, finding } from './support.js';

const { api } = data;
const { builtins } = data.javascript;

/** These are reached only through a name that is followed by `?.`, or are harmless if ignored. */
const EXCUSED = /^WakeLock\w*\.|\b(appinstalled|beforeunload|contextmenu)_event$| autocapitalize>$/;

const OPTIONS = {
  allowJs: true,
  checkJs: true,
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: [],
};

/** The names of a type and of all that it extends. */
function lineage(checker, type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((it) => lineage(checker, it));
  const declared = checker.getApparentType(type);
  const bases = (declared.target ?? declared).getBaseTypes() ?? [];
  const name = declared.symbol?.name.replace(/^Readonly|Constructor$|Object$(?<=.Object)/, '');
  return [name, ...bases.flatMap((it) => lineage(checker, it))];
}

function* membersOf(checker, owner, member) {
  for (const name of lineage(checker, checker.getTypeAtLocation(owner)))
    yield [`${name}.${member}`, (api[name] ?? builtins[name])?.[member]];
  if (ts.isIdentifier(owner))
    yield [`${owner.text}.${member}`, api[owner.text]?.[`${member}_static`]];
}

/** The element, attributes and events in a call of `h`. */
function* markupOf([tag, attributes]) {
  if (!ts.isStringLiteral(tag)) return;
  const element = data.html.elements[tag.text];
  yield [`<${tag.text}>`, element];
  for (const { name } of attributes?.properties ?? []) {
    const key = name?.text ?? '';
    const event = `${key.slice(2)}_event`;
    if (key.startsWith('on')) yield [event, api.HTMLElement[event] ?? api.Element[event]];
    else yield [`<${tag.text} ${key}>`, element?.[key] ?? data.html.global_attributes[key]];
  }
}

/** Each feature that a node may stand for, as its name and its entry in the data. */
function* featuresOf(program, node) {
  const checker = program.getTypeChecker();
  const { parent } = node;
  if (parent?.questionDotToken && parent.expression === node) return;
  if (ts.isPropertyAccessExpression(node)) {
    yield* membersOf(checker, node.expression, node.name.text);
  } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent)) {
    yield* membersOf(checker, parent, (node.propertyName ?? node.name).text);
  } else if (ts.isCallExpression(node) && /addEventListener$/.test(node.expression.getText())) {
    const [target, event] = [node.expression.expression, `${node.arguments[0].text}_event`];
    if (target) yield* membersOf(checker, target, event);
    else yield [event, api.Window[event]];
  } else if (ts.isCallExpression(node) && node.expression.getText() === 'h') {
    yield* markupOf(node.arguments);
  } else if (ts.isIdentifier(node) && parent.name !== node) {
    const home = checker.getSymbolAtLocation(node)?.valueDeclaration?.getSourceFile();
    if (home && program.isSourceFileDefaultLibrary(home))
      yield [node.text, api[node.text] ?? api.Window[node.text] ?? builtins[node.text]];
  }
}

/** The findings of each file, in the order given. */
export function checkScripts(files) {
  const program = ts.createProgram(files, OPTIONS);
  return files.map((file) => {
    const source = program.getSourceFile(file);
    const findings = [];
    (function visit(node) {
      for (const [name, feature] of featuresOf(program, node)) {
        if (!feature || EXCUSED.test(name)) continue;
        const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        findings.push(
          ...finding(`${basename(dirname(file))}/${basename(file)}:${line}`, name, feature),
        );
      }
      ts.forEachChild(node, visit);
    })(source);
    return findings;
  });
}
