import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const target =
  process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL('../../../target', import.meta.url));

/** Where `cargo xtask ci web` has put something. */
export const built = (path) => resolve(target, path);
