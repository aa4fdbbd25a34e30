import assert from 'node:assert/strict';
import { it } from 'node:test';
import * as culori from 'culori';

export const hosts = ['server'];

/** Machado's matrices are for linear light, and culori applies them to whatever it is given. */
const inLinearLight = (filter) => (colour) =>
  culori.clampRgb(culori.rgb({ ...filter({ ...culori.lrgb(colour), mode: 'rgb' }), mode: 'lrgb' }));

const EYES = [
  culori.rgb,
  ...[culori.filterDeficiencyProt, culori.filterDeficiencyDeuter, culori.filterDeficiencyTrit].map(
    (deficiency) => inLinearLight(deficiency(1)),
  ),
];
const inColour = culori.differenceCiede2000();
/** Hue is hard to see in something as small as a man on a phone, so lightness must differ too. */
const inLightness = (one, other) => Math.abs(culori.lab65(one).l - culori.lab65(other).l);

/** The least difference, to any eye, between any shade of one army and any of another. */
function closest(armies, difference) {
  const rivals = armies.flatMap((shades, index) =>
    shades.flatMap((shade) =>
      armies
        .slice(0, index)
        .flat()
        .map((other) => [shade, other]),
    ),
  );
  return Math.min(...EYES.flatMap((eye) => rivals.map(([a, b]) => difference(eye(a), eye(b)))));
}

export default (site) => {
  it('keeps three armies apart for each kind of colour blindness', async (test) => {
    const ann = await (await site.visitor()).visit('#/rules');
    await ann.press('Preferences');
    const apart = {};
    for (const name of ['Red', 'Amber', 'Sky']) {
      await ann.page.getByRole('radio', { name, exact: true }).check();
      const armies = await ann.page.evaluate(`['white', 'black', 'red'].map((army) =>
        [...document.querySelectorAll('#' + army + '-paint stop')].map((it) => getComputedStyle(it).stopColor))`);
      const [colour, lightness] = [inColour, inLightness].map((it) => closest(armies, it));
      test.diagnostic(
        `${name}: ${colour.toFixed(1)} in colour, ${lightness.toFixed(1)} in lightness`,
      );
      apart[name] = colour >= 20 && lightness >= 15;
    }
    assert.deepEqual(apart, { Red: false, Amber: true, Sky: true });
  });
};
