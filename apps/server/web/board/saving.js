// Saving the host's pictures as files.
import { download, h, messageOf } from '../dom.js';

const PICTURE_PIXELS = 1200;

/** As an image, with a size of its own, without which Firefox draws none. @param {string} svg */
export function pictureImage(svg) {
  const [, across = 1, down = 1] = svg.match(/viewBox="\S+ \S+ (\d+) (\d+)"/) ?? [];
  const [width, height] = [PICTURE_PIXELS, Math.round((PICTURE_PIXELS * +down) / +across)];
  const sized = svg.replace('<svg ', `<svg width="${width}" height="${height}" `);
  return h('img', { src: `data:image/svg+xml,${encodeURIComponent(sized)}` });
}

/** @param {string} svg @returns {Promise<Blob>} */
async function rasterise(svg) {
  const image = pictureImage(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
  canvas.getContext('2d')?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/**
 * A button for PNG and one for SVG.
 * @param {string} name the file's, without its extension
 * @param {() => Promise<string>} picture
 * @param {HTMLElement} problem where a failure is told
 */
export function pictureSavers(name, picture, problem) {
  /** @type {Record<string, (svg: string) => Blob | Promise<Blob>>} */
  const formats = { png: rasterise, svg: (svg) => new Blob([svg], { type: 'image/svg+xml' }) };
  return Object.entries(formats).map(([extension, make]) => {
    const onclick = () =>
      picture()
        .then(make)
        .then(
          (blob) => download(`${name}.${extension}`, blob),
          (error) => (problem.textContent = messageOf(error)),
        );
    return h('button', { onclick }, `Save ${extension.toUpperCase()}`);
  });
}
