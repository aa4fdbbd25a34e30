/** The middle of a space, which here need not hold anything. */
export async function middle({ page }, geometry, space) {
  const [board, { center }] = await Promise.all([
    page.locator('.board').boundingBox(),
    page.evaluate(
      async ([geometry, space]) =>
        (await (await import('./board/art.js')).loadGeometry(geometry, 'white')).at(space),
      [geometry, space],
    ),
  ]);
  return [board.x, board.y].map(
    (edge, axis) => edge + (board.width * (center['xy'[axis]] + 500)) / 1000,
  );
}
