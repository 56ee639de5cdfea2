// @ts-check
// Two soft notes, made on the spot.

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.09;
const FADE_SECONDS = 0.25;
const LOUDNESS = 0.12;

/** @type {AudioContext | null} */
let audio = null;
let quietFrom = 0;

/** A browser lets a page make sound only from a press on. */
export function prepareSound() {
  const wake = () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const type of ["click", "keydown"]) addEventListener(type, wake, true);
}

/** Many at once, as on coming back to several matches, sound as one. */
export function chime() {
  if (!audio || performance.now() < quietFrom) return;
  quietFrom = performance.now() + 1000 * NOTE_SECONDS;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(LOUDNESS, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + FADE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + FADE_SECONDS);
  }
}
