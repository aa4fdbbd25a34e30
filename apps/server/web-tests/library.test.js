// The archive that `cargo xtask npm` packs, installed in a project of its own and used from Node.
import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { built } from './built.js';
import { VARIANTS, compare } from './wasm-bench.js';

const project = mkdtempSync(join(tmpdir(), 'vorchess-npm-'));
const node = (...args) => execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
let Game;

before(async () => {
  const archive = readdirSync(built('npm')).find((name) => name.endsWith('.tgz'));
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  execSync(`npm install --offline --no-audit --no-fund "${built(`npm/${archive}`)}"`, {
    cwd: project,
  });
  writeFileSync(join(project, 'use.js'), "export * from 'vorchess';");
  ({ Game } = await import(pathToFileURL(join(project, 'use.js'))));
});
after(() => rmSync(project, { recursive: true }));

it('runs the example of its manual, which is well typed', () => {
  const manual = readFileSync(join(project, 'node_modules/vorchess/README.md'), 'utf8');
  const [, example] = /```js\n(.*?)```/s.exec(manual);
  writeFileSync(join(project, 'example.js'), example);
  const promised = [...example.matchAll(/console\.log\(.*\/\/ (.*)/g)].map((match) => match[1]);
  assert.deepEqual(node('example.js').trim().split('\n'), promised);

  writeFileSync(
    join(project, 'example.ts'),
    `${example}\n// @ts-expect-error\nnew Game('draughts');`,
  );
  const tsc = fileURLToPath(new URL('node_modules/typescript/bin/tsc', import.meta.url));
  node(tsc, '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'example.ts');
});

it('plays every variant, and reads back what it writes', () => {
  for (const variant of VARIANTS) {
    const game = new Game(variant);
    for (let ply = 0; ply < 12 && !game.outcome(); ply += 1) game.play(game.bestMove(2).san);
    assert.equal(Game.fromPgn(game.pgn()).fen(), game.fen());
    assert.deepEqual(new Game(variant, game.fen()).position(), game.position());
    assert.match(game.svg('black'), /^<svg/);
    while (game.undo());
    assert.equal(game.fen(), new Game(variant).fen());
  }
});

it('finds a win, and then has no move', () => {
  const game = new Game('vorchess', '1/4K11/16/16/16/11k4 w');
  game.play(game.bestMove(8, 50).long);
  assert.deepEqual(game.outcome(), {
    winner: 'white',
    reason: 'vortex',
    points: { white: 2, black: 0 },
  });
  assert.deepEqual([game.legalMoves(), game.bestMove()], [[], null]);
});

it('plays by house rules, and keeps them in its PGN', () => {
  const game = new Game('vorchess', undefined, ['safe-entry', 'free-castle']);
  for (const move of ['Nc3', 'l4', 'Bb1']) game.play(move);
  assert.deepEqual(Game.fromPgn(game.pgn()).house, ['free-castle', 'safe-entry']);
  assert.deepEqual(new Game().house, []);
  const barred = '1/3K7p4/16/16/16/12k3 w';
  assert.throws(() => new Game('vorchess', barred).play('K@'), /V13/);
  assert.equal(new Game('vorchess', barred, ['pawns-never-bar']).play('K@').to, '@');
  assert.deepEqual(
    Game.houseRules('vortex').map(({ id, name }) => [id, name]),
    [['scheduled-portals', 'Scheduled portals']],
  );
});

it('declares every house rule that it has', () => {
  const types = readFileSync(join(project, 'node_modules/vorchess/vorchess.d.ts'), 'utf8');
  const declared = /type HouseRule =([^;]*);/.exec(types)[1].match(/[\w-]+/g);
  const offered = VARIANTS.flatMap((variant) => Game.houseRules(variant).map(({ id }) => id));
  assert.deepEqual(new Set(declared), new Set(offered));
});

it('throws real errors that name the cause, and stays usable', () => {
  const game = new Game();
  for (const [misuse, message] of [
    [() => new Game('draughts'), /draughts/],
    [() => new Game('chess', '8/8/8/8/8/8/8/8 w'), /White has no king; Black has no king/],
    [() => new Game('chess', null), /a FEN must be a string/],
    [() => new Game('chess', undefined, ['safe-entry']), /safe-entry is not a house rule of Chess/],
    [() => new Game('vorchess', undefined, ['moat']), /unknown house rule "moat"/],
    [() => new Game('vorchess', undefined, 'safe-entry'), /an array of strings/],
    [() => Game.fromPgn(''), /no game/],
    [() => Game.fromPgn('1. e5'), /line 1, column 4/],
    [() => game.play('Ke3'), /rule V4/],
    [() => game.play(42), /a move must be a string/],
    [() => game.svg('red'), /no "red" army/],
    [() => game.bestMove(9), /a level is a whole number from 1 to 8/],
    [() => game.bestMove(8, '1s'), /milliseconds/],
  ]) {
    assert.throws(misuse, (error) => error.constructor === Error && message.test(error.message));
  }
  assert.equal(game.play('e4').long, 'e2e4');
});

it('searches the same nodes as the native engine', () =>
  compare(built('debug/vorchess'), built('site'), { depth: 7, rounds: 1 }));
