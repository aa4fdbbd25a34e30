import assert from 'node:assert/strict';
import { it } from 'node:test';
import { gzipSync } from 'node:zlib';

const CLUB_NIGHT = `Club night
[White "Zoë"] [Black "Bo"]
1.e4 l4 2.Qg4 {Early.} *

[White "Cy"]
1. Ke3 *

[White "Di"] [Variant "vortex chess"]
1. a2-h6 ½-½`;

/** Pastes or drops a text, or a file of these bytes. */
const give = ({ page }, type, content) =>
  page.evaluate(
    ([type, content]) => {
      const data = new DataTransfer();
      if (typeof content === 'string') data.setData('text/plain', content);
      else data.items.add(new File([new Uint8Array(content)], 'games.pgn'));
      const event = new Event(type, { bubbles: true, cancelable: true });
      document.body.dispatchEvent(
        Object.assign(event, { clipboardData: data, dataTransfer: data }),
      );
    },
    [type, content],
  );

const isOn = ({ page }, move) => page.locator('.tree [aria-current]', { hasText: move }).waitFor();
const lists = ({ page }, move) => page.locator('.tree', { hasText: move }).waitFor();

export default (site) => {
  it('builds a tree with comments, and shares it as a link, a record and a picture', async () => {
    const ann = await (await site.visitor()).visit('#/analysis');
    await ann.page.getByRole('switch').uncheck();
    await ann.click('e2', 'e4');
    await isOn(ann, 'e4');
    await ann.drag('l2', 'l4');
    await isOn(ann, 'l4');
    await ann.page.keyboard.press('ArrowLeft');
    await isOn(ann, 'e4');
    await ann.type('Ke3');
    await ann.page.locator('.hint.warning').waitFor();
    await ann.type('k3');
    await isOn(ann, '1…k3');
    await ann.press('Comment');
    await ann.page.getByRole('textbox', { name: 'Comment' }).fill('<b>Solid.</b>');
    await ann.page.getByRole('radio', { name: '!?' }).check();
    await ann.press('Save');
    await isOn(ann, 'k3!?');
    await ann.press('Promote');
    await ann.page.locator('.variation', { hasText: 'l4' }).waitFor();
    await ann.press('Delete');
    await isOn(ann, 'e4');
    await ann.press('Undo');
    await isOn(ann, 'k3');
    await ann.press('Redo');
    await isOn(ann, 'e4');
    await ann.press('Undo');
    await isOn(ann, 'k3');

    await ann.press('Share and export');
    assert.match(
      String(await ann.download('Save PGN')),
      /1\. e4 k3 \$5 {<b>Solid.<\/b>} \(1\.\.\. l4\)/,
    );
    assert.match(String(await ann.download('Save SVG')), /^<svg.*Black|^<svg.*White to move/s);
    assert.equal((await ann.download('Save PNG')).toString('latin1', 1, 4), 'PNG');
    const link = (name) => ann.page.getByRole('textbox', { name }).inputValue();
    const bo = await (await site.visitor()).visit(await link('Link to the game'));
    await isOn(bo, 'k3');
    await bo.sees('<b>Solid.</b>');
    await bo.visit(await link('Link to the position'));
    await bo.sees('Make a move');
    await bo.finds('black-pawn', 'k3');

    await ann.page.keyboard.press('Escape');
    await ann.page.reload();
    await isOn(ann, 'k3');
  });

  it('shows live lines with arrows, and three shares among three', async () => {
    const ann = await (await site.visitor()).visit('#/analysis/1/vorchess/1/4K11/16/16/16/11k4_w');
    await ann.page.locator('.arrow.best[data-arrow="e5@"]').waitFor({ state: 'attached' });
    await ann.page.getByRole('img', { name: 'Chances: White 100%, Black 0%' }).waitFor();
    await ann.page.locator('.lines').getByText('K@#').first().click();
    await ann.sees('White wins by entering the Vortex');

    await ann.page.getByLabel('New board').selectOption('VorChess 3');
    await ann.page.getByRole('img', { name: /White \d\d%, Black \d\d%, Red \d\d%/ }).waitFor();
    assert.equal(await ann.page.locator('.lines li').count(), 3);
    await ann.page.getByRole('switch').uncheck();
    await ann.page.locator('.arrow').first().waitFor({ state: 'detached' });
  });

  it('opens what is pasted or dropped, and says what is wrong with the rest', async () => {
    const ann = await (await site.visitor()).visit('#/analysis');
    await ann.page.getByRole('switch').uncheck();
    await give(ann, 'drop', [...Buffer.from(CLUB_NIGHT, 'latin1')]);
    await ann.sees(/Game 2, line 6, column 4: Ke3 is not legal/);
    await ann.page.getByRole('button', { name: 'Zoë v Bo' }).click();
    await ann.sees('Early.');
    await ann.press('Other games');
    await ann.page.getByLabel('Search').fill('vortex');
    await ann.page.locator('.game-choice button').click();
    await ann.press('ah6');
    await ann.finds('white-pawn', 'h6');

    await give(ann, 'paste', '"4k3/8/8/7v/V7/8/8/8 w"');
    await ann.sees('White has no king');
    await ann.page.getByLabel('FEN or PGN').fill('4k3/8/8/7v/V7/8/8/K7 w');
    await ann.press('Open');
    await ann.finds('white-king', 'a1');
    await ann.page.goBack();
    await isOn(ann, 'ah6');

    await give(ann, 'drop', [...gzipSync(Buffer.from('\ufeff1. e4 {Zoë’s} *', 'utf16le'))]);
    await ann.sees('Zoë’s');
    await give(ann, 'drop', [...Buffer.from('1. d4 {Jos\xe9\x92s} *', 'latin1')]);
    await ann.sees('José’s');
    await give(ann, 'drop', [...gzipSync(Buffer.alloc(5 << 20, ' '))]);
    await ann.sees('This unpacks to more than 4 MiB.');

    await ann.page.goto('#/analysis/1/game/eJwz1');
    await ann.sees('This link is damaged');
    await ann.page.goto('#/analysis/4/game/abc');
    await ann.sees('a newer version');
  });

  it('says which game it took a record without a Variant tag for, and reads it as another', async () => {
    const ann = await (await site.visitor()).visit('#/analysis');
    const assumed = ann.page.getByLabel('No game is named. Read as');
    await ann.page.getByRole('switch').uncheck();
    await give(ann, 'paste', '1. e4 *');
    assert.equal(await assumed.inputValue(), 'VorChess');
    await assumed.selectOption('Chess');
    await ann.finds('black-king', 'e8');
    assert.equal(await assumed.inputValue(), 'Chess');

    await give(ann, 'paste', '1. e4 e5 2. Nf3 *');
    await ann.sees('Nf3');
    await assumed.selectOption('VorChess');
    await ann.sees(/e5 is not legal.*was read as VorChess/);
    assert.equal(await assumed.inputValue(), 'Chess');

    await give(ann, 'drop', [...Buffer.from('1. ah6 *')]);
    await ann.sees('It names no game, and was read as Chess.');
    await ann.page.getByLabel('Game, if it names none').selectOption('Vortex Chess Free');
    await ann.press('Open');
    await lists(ann, 'ah6');
    assert.equal(await assumed.inputValue(), 'Vortex Chess Free');

    await give(ann, 'paste', '1. e4 l4 *\n\n[Variant "Chess"]\n1. d4 *');
    await ann.page.getByLabel('Read those that name no game as').selectOption('VorChess');
    await ann.page.locator('.game-choice button', { hasText: 'VorChess' }).waitFor();
    await ann.page.locator('.game-choice button').last().click();
    await lists(ann, 'd4');
    assert.equal(await assumed.count(), 0);
  });
};
