// A club's own network: plain HTTP, where a page is no secure context.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import jsQR from 'jsqr';
import { LAN_HOST, PHONE } from '../harness.js';
import { PASSWORD, fillIn } from './people.js';

/** What a camera reads from the QR code on the screen. */
async function scan({ page }) {
  const code = page.getByAltText('The link as a QR code');
  await code.evaluate((image) => image.decode());
  const { width, pixels } = await page.evaluate(
    async (bytes) => {
      const photo = await globalThis.createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new globalThis.OffscreenCanvas(photo.width, photo.height).getContext('2d');
      canvas.drawImage(photo, 0, 0);
      const { data } = canvas.getImageData(0, 0, photo.width, photo.height);
      return { width: photo.width, pixels: data.join() };
    },
    [...(await code.screenshot())],
  );
  const data = Uint8ClampedArray.from(pixels.split(','));
  return jsQR(data, width, data.length / 4 / width, { inversionAttempts: 'dontInvert' })?.data;
}

export const hosts = ['server'];

export default (site) => {
  const phone = (options) =>
    site.visitor({ ...PHONE, deviceScaleFactor: 2, baseURL: site.lanUrl, ...options });

  it('invites by a QR code, and plays, shares and signs up without a secure context', async () => {
    const ann = await (await phone({ colorScheme: 'dark' })).visit('#/');
    assert.equal(await ann.page.evaluate('isSecureContext'), false);
    await ann.press('Invite a friend');
    for (const name of ['White', '3 days']) await ann.page.getByRole('radio', { name }).check();
    await ann.press('Create the link');
    const link = await scan(ann);
    assert.equal(link, ann.page.url());
    assert.equal(new URL(link).hostname, LAN_HOST);
    await ann.press('Copy');
    await ann.sees('Copied');

    const bo = await (await phone()).visit(link);
    await bo.press('Play Black');
    await ann.sees('Your turn');
    for (const space of ['e2', 'e4']) await ann.page.touchscreen.tap(...(await ann.spot(space)));
    await bo.reaches(1);
    await bo.sees('This browser may forget your seat');
    assert.match(String(await bo.download('PGN')), /1\. e4/);
    await bo.visit('#/sign-up');
    await fillIn(bo, { Name: 'Bo', Password: PASSWORD });
    await bo.press('Create the account');
    await bo.sees('Keep your recovery code');
    await bo.visit('#/analysis');
    await bo.press('Share and export');
    assert.equal((await bo.download('Save PNG')).toString('latin1', 1, 4), 'PNG');
  });

  it('joins a tournament from the projector’s QR code, and is told that the screen may lock', async () => {
    const { id, token } = await site.api('tournaments', { seed: 1 });
    const act = (action) => site.api(`tournaments/${id}/actions`, action, token);
    const room = await site.visitor({ baseURL: site.lanUrl });
    await room.visit(`#/tournament/${id}/projector`);
    await room.sees('screen saver');
    const ann = await (await phone()).visit(await scan(room));
    await fillIn(ann, { 'Your name': 'Ann' });
    await ann.press('Join');
    await ann.sees('cannot keep your screen on');
    await act({ type: 'add-computer', level: 1 });
    await act({ type: 'start-round' });
    await ann.sees('Your turn');
  });
};
