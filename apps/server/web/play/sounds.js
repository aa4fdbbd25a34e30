// The sounds are synthesised, so there is nothing to download.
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

/** @type {AudioContext | undefined} */
let context;

/** Safari plays nothing unless this has been called during a touch or a click. */
export function primeSound() {
  context ??= new AudioContext();
  void context.resume();
  return context;
}

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (wantsSound()) playTune(tune);
}

/** Plays even if sounds are off. @param {keyof typeof TUNES} tune */
export function playTune(tune) {
  const audio = primeSound();
  // Until the page has been touched, notes would pile up and then all sound at once.
  if (audio.state !== 'running' && !navigator.userActivation?.hasBeenActive) return;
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
