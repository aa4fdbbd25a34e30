import assert from 'node:assert/strict';
import { it } from 'node:test';

export const hosts = ['server'];

export default (site) => {
  it('lets two browsers play by link, take back, draw and play a rematch', async () => {
    const [ann, bo] = [await site.visitor(), await site.visitor()];
    await ann.page.goto('');
    await ann.press('Invite a friend');
    await ann.page.getByLabel('White').check();
    await ann.page.getByLabel('5+3').check();
    await ann.press('Create the link');
    await bo.page.goto(await ann.page.getByLabel('Link to this game').inputValue());
    await bo.page.getByLabel('Your name').fill('<b>Bo</b>');
    await bo.press('Play Black');
    await ann.sees('<b>Bo</b>');

    await ann.play('e4');
    await bo.reaches(1);
    assert.ok(
      (await bo.spot('l1'))[1] > (await bo.spot('e1'))[1],
      'Black sees Black at the bottom',
    );
    await bo.play('l4');
    await ann.page.locator('.white .clock.running', { hasText: /^4:5/ }).waitFor();

    await bo.click('k2', 'k4');
    await bo.press('Take back');
    await ann.press('Accept');
    await bo.finds('black-pawn', 'l2');
    assert.deepEqual(await bo.moves(), ['e4'], 'the takeback cleared the premove');
    assert.equal(await bo.page.locator('.queued').count(), 0);
    await bo.play('m4');

    await ann.press('Draw');
    await ann.press('Offer a draw');
    await bo.press('Accept');
    await ann.sees('Draw by agreement');
    await ann.press('Rematch');
    await bo.press('Accept');
    await bo.sees('Your turn');
    await ann.sees('Game 2');
    await ann.page.locator('.near .seat.black').waitFor();
  });

  it('puts one of three players out, and goes on among their dead pieces', async () => {
    const ann = await site.hotSeat({
      variant: 'vorchess3',
      fen: '1/Q23/7R1R14/24/8k2p12/4K15~K3 Wbr',
    });
    await ann.sees('The order of play');
    await ann.play('Qi5');
    await ann.hears('Black is out.');
    await ann.finds('dead-pawn', 'l2');
    await ann.sees('Black, out: checkmate');
    await ann.play('Kv1');
    await ann.sees('White to move');
  });

  it('lists my games with my turn first, open seats, and games to watch', async () => {
    const [waiting, mine] = [
      await site.duel({ variant: 'vortex' }),
      await site.duel({ variant: 'chess' }),
    ];
    const ann = await mine.player.sit(mine.id, mine.token);
    await ann.sit(waiting.id, waiting.token);
    await ann.sees('Vortex Chess');
    await ann.play('e4');
    await site.api('games', { public: true, seats: [{ name: 'Cy' }] });
    await site.api('games', { public: true, seats: [{ name: 'Di' }, { name: 'Ed' }] });
    await ann.page.goto('#/');
    const links = (name) => ann.page.getByRole('region', { name }).getByRole('link');
    await links('My games').nth(1).waitFor();
    assert.match(await links('My games').first().textContent(), /Your turn/);
    assert.equal(await links('My games').first().getAttribute('href'), `#/game/${mine.id}`);
    await links('Open seats').getByText('Cy').waitFor();
    await links('Live games').getByText('Di').click();
    await ann.sees('Watching');
    await ann.click('e2');
    assert.equal(await ann.page.locator('.move [data-target]').count(), 0);
  });

  it('moves a seat to another device, and leaves no token in the address bar', async () => {
    const { player, id, token } = await site.duel({});
    const [ann, phone] = [await player.sit(id, token), await site.visitor()];
    await ann.press('Move seat');
    await phone.page.goto(await ann.page.getByLabel('Private link to your seat').inputValue());
    await phone.sees('Your turn');
    assert.equal(phone.page.url(), `${site.url}#/game/${id}`);

    await phone.sit(id, token.slice(0, -1));
    await phone.sees('That link holds no seat');
    await phone.sees('Your turn');
    await phone.page.reload();
    await phone.sees('Your turn');
  });
};
