// The sounds are synthesised, so there is nothing to download.
import { onGesture } from '../gestures.js';
import { wantsSound } from '../settings.js';

/** Each note is its delay and length in seconds, and its first and last pitch in hertz. */
const TUNES = {
  move: [[0, 0.07, 420, 170]],
  capture: [
    [0, 0.06, 620, 200],
    [0.05, 0.1, 300, 110],
  ],
  portal: [
    [0, 0.14, 700, 200],
    [0.14, 0.16, 200, 900],
  ],
  vortex: [[0, 0.6, 800, 60]],
  check: [
    [0, 0.07, 420, 170],
    [0.07, 0.2, 880, 880],
  ],
  notice: [
    [0, 0.2, 523, 523],
    [0.12, 0.2, 659, 659],
    [0.24, 0.4, 784, 784],
  ],
};

/** Tunes that waited longer for the browser's leave would all sound at once, and mean nothing. */
const STALE_MS = 1000;

/** @type {AudioContext | undefined} */
let context;

/**
 * Gets ready for a sound that comes later. Safari plays nothing until this has run during a gesture,
 * and again after the screen was locked, so from now on every gesture repeats it.
 */
export function primeSound() {
  context ??= new AudioContext();
  // It fails where there is no device to play on.
  return context.resume().catch(() => undefined);
}

onGesture(() => (context || wantsSound()) && primeSound());

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (wantsSound()) playTune(tune);
}

/** Plays even if sounds are off. @param {keyof typeof TUNES} tune */
export function playTune(tune) {
  const askedAt = performance.now();
  const playIfReady = () => context?.state === 'running' && play(context, tune);
  if (context?.state === 'running') play(context, tune);
  else void primeSound().then(() => performance.now() - askedAt < STALE_MS && playIfReady());
}

/** @param {AudioContext} audio @param {keyof typeof TUNES} tune */
function play(audio, tune) {
  for (const [delay, length, from, to] of TUNES[tune]) {
    const start = audio.currentTime + delay;
    const [note, volume] = [new OscillatorNode(audio, { type: 'triangle' }), new GainNode(audio)];
    note.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

/** @param {import('../protocol.js').MoveView} move */
export function soundOf(move) {
  if (move.to === '@') return 'vortex';
  if (/[+#]$/.test(move.san)) return 'check';
  return move.captured ? 'capture' : typeof move.transit === 'number' ? 'portal' : 'move';
}
