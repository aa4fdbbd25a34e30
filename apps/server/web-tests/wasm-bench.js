// The engine's bench in the site's wasm module and in the native command, turn and turn about.
// `node wasm-bench.js NATIVE SITE` prints the table for `cargo xtask bench wasm`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const VARIANTS = ['vorchess', 'vorchess3', 'vortex', 'vortex-free', 'chess'];
const ROUNDS = 3;

/** Fails unless both count the same nodes. Gives each variant's best nodes a second. */
export async function compare(native, site, { depth, rounds }) {
  // As a file, Node would take the glue for CommonJS.
  const glue = readFileSync(join(site, 'local/vorchess.js'), 'base64');
  const { initSync, ask } = await import(`data:text/javascript;base64,${glue}`);
  initSync({ module: readFileSync(join(site, 'local/vorchess_bg.wasm')) });
  for (const file of readdirSync(join(site, 'local')).filter((it) => it.endsWith('.network'))) {
    ask(`network:${file}`, readFileSync(join(site, 'local', file)));
  }
  return VARIANTS.map((variant) => {
    const row = { variant, nodes: 0, native: 0, wasm: 0 };
    for (let round = 0; round < rounds; round += 1) {
      const flags = ['--variant', variant, ...(depth ? ['--depth', String(depth)] : [])];
      const output = execFileSync(native, ['bench', ...flags], { encoding: 'utf8' });
      const [nodes, speed] = output.match(/\d+/g).map(Number);
      const wasm = JSON.parse(ask('bench', Buffer.from(JSON.stringify({ variant, depth }))));
      assert.equal(wasm.nodes, nodes, `the node counts of ${variant} differ`);
      row.nodes = nodes;
      row.native = Math.max(row.native, speed);
      row.wasm = Math.max(row.wasm, (1e6 * nodes) / wasm.micros);
    }
    return row;
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const rows = await compare(process.argv[2], process.argv[3], { rounds: ROUNDS });
  const sum = (part) => rows.reduce((total, row) => total + part(row), 0);
  const nodes = sum((row) => row.nodes);
  const overall = (side) => nodes / sum((row) => row.nodes / row[side]);
  rows.push({ variant: 'all', nodes, native: overall('native'), wasm: overall('wasm') });
  console.log(
    `| variant | nodes, in both | native knps | wasm knps (Node ${process.versions.node}) | ratio |`,
  );
  console.log('| --- | --: | --: | --: | --: |');
  for (const { variant, nodes, native, wasm } of rows) {
    const speeds = [native, wasm].map((speed) => Math.round(speed / 1000));
    console.log(`| ${[variant, nodes, ...speeds, (wasm / native).toFixed(2)].join(' | ')} |`);
  }
}
