/** @template T @param {T[]} items */
export function shuffled(items) {
  const bag = [...items];
  return items.flatMap(() => bag.splice(Math.floor(Math.random() * bag.length), 1));
}

/** For a host that has no dice of its own. */
export const randomSeed = () => Math.floor(Math.random() * 1e9);
