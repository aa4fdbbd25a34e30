import assert from 'node:assert/strict';
import { it } from 'node:test';
import { PHONE } from '../harness.js';
import { middle } from '../spaces.js';

/** Drags with the right button, with these keys held. */
async function draw(player, variant, [from, to = from], ...keys) {
  const { mouse, keyboard } = player.page;
  await mouse.move(...(await middle(player, variant, from)));
  for (const key of keys) await keyboard.down(key);
  await mouse.down({ button: 'right' });
  await mouse.move(...(await middle(player, variant, to)));
  await mouse.up({ button: 'right' });
  for (const key of keys) await keyboard.up(key);
}

const shows = ({ page }, ...shapes) =>
  page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll('[data-shape]')]
        .map((it) => it.dataset.shape)
        .sort()
        .join() === wanted,
    shapes.sort().join(),
  );

export default (site) => {
  it('keeps shapes with their move, in the PGN, the links and the picture', async () => {
    const ann = await (await site.visitor()).visit('#/analysis/1/vorchess');
    await ann.click('e2', 'e4');
    await ann.sees('Black to move');
    await draw(ann, 'vorchess', ['l2', 'l4']);
    await draw(ann, 'vorchess', ['d4'], 'Shift');
    await draw(ann, 'vorchess', ['e4', '@'], 'Alt');
    await draw(ann, 'vorchess', ['c3']);
    await draw(ann, 'vorchess', ['c3']);
    await draw(ann, 'vorchess', ['l2', 'l4'], 'Control', 'Alt');
    await ann.press('Previous move');
    await ann.sees('White to move');
    await shows(ann);
    await ann.press('Next move');
    await shows(ann, 'Rd4', 'Be4@', 'Yl2l4');
    assert.doesNotMatch(await ann.page.locator('.tree').textContent(), /%/);

    await ann.press('Share and export');
    assert.match(
      String(await ann.download('Save PGN')),
      /1\. e4 {\[%csl Rd4\] \[%cal Be4@,Yl2l4\]}/,
    );
    assert.match(String(await ann.download('Save SVG')), /#882020[^]*#003088[^]*#e68f00/);
    const bo = await site.visitor();
    for (const name of ['Link to the game', 'Link to the position']) {
      await bo.page.goto('about:blank');
      await bo.visit(await ann.page.getByRole('textbox', { name }).inputValue());
      await shows(bo, 'Rd4', 'Be4@', 'Yl2l4');
    }
  });

  it('draws by touch in a game without moving a man, until the next move', async () => {
    const ann = await (await site.visitor(PHONE)).start('vortex', 'On this device');
    const at = (space) => middle(ann, 'vortex', space);
    await ann.press('Draw on the board');
    await ann.press('Red');
    await ann.swipe(await at('a2'), await at('h6'));
    await ann.page.touchscreen.tap(...(await at('e2')));
    await shows(ann, 'Ra2h6', 'Re2');
    const shaft = await ann.page.locator('.shapes path.line').getAttribute('d');
    assert.equal(shaft.match(/M/g).length, 2, 'the arrow breaks off between the portals');
    assert.deepEqual([await ann.moves(), await ann.targets(), await ann.overflow()], [[], [], 0]);
    await ann.passesAxe();
    await ann.press('Done');
    await ann.play('e4');
    await shows(ann);
  });

  it('saves a lone knight as a diagram, with its arrow and its caption as text', async () => {
    const ann = await (await site.visitor()).visit('#/editor/1/vorchess/1/16/3N12/16/16/16');
    const caption = '<b>50% & more</b> / «ü» #1?';
    await draw(ann, 'vorchess', ['d4', 'f5']);
    await draw(ann, 'vorchess', ['a3']);
    await ann.page.waitForURL(/Ga3/);
    await ann.press('Undo');
    await shows(ann, 'Gd4f5');
    await ann.press('Draw on the board');
    await ann.page.getByRole('radio', { name: 'Move', exact: true }).click();
    assert.equal(await ann.page.locator('.pen-bar').count(), 0, 'another tool puts the pen away');
    await ann.press('Diagram');
    await ann.page.getByLabel('Caption').fill(caption);
    await ann.page.waitForURL(/more.*%3F/);
    await ann.page.reload();
    await shows(ann, 'Gd4f5');
    await ann.press('Diagram');
    assert.equal(await ann.page.getByLabel('Caption').inputValue(), caption);
    const svg = String(await ann.download('Save SVG'));
    assert.match(
      svg,
      /#white-knight[^]*#15781b[^]*>&lt;b&gt;50% &amp; more&lt;\/b&gt; \/ «ü» #1\?</,
    );
    const png = await ann.download('Save PNG');
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [1200, 1303]);
  });
};
