// The chime of a captured hand, and the voice that calls the next player and the score.
import { _ } from "./i18n.js";
import { complain } from "./toast.js";

const REST_AFTER = 3000;
let audio;
let resting;

/** A running AudioContext keeps the sound card awake, and drains a battery. */
function rest() {
  clearTimeout(resting);
  resting = setTimeout(() => audio.suspend(), REST_AFTER);
}

export function chime(notes = [784, 1175]) {
  audio ??= new AudioContext();
  audio.resume();
  rest();
  notes.forEach((pitch, index) => {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

/** Only voices on this device are used, so that no name is sent anywhere. The person's own accent comes first. */
function voice() {
  const own = window.speechSynthesis?.getVoices().filter(({ localService, lang }) =>
    localService && lang.split(/[-_]/)[0] === document.documentElement.lang) ?? [];
  return own.find((each) => each.default) ?? own.find(({ lang }) => lang.replace("_", "-") === navigator.language) ??
    own[0];
}

export const hasVoice = () => Boolean(voice());

export const hush = () => window.speechSynthesis?.cancel();

function onerror({ error }) {
  if (error === "not-allowed") complain(_("Tap this screen once. Until then, the browser does not let it speak."));
}

/** Gives whether there was a voice to say it. Some browsers cut a long utterance short, so each is one sentence. */
export function speak(...sentences) {
  const chosen = voice();
  if (!chosen) return false;
  hush();
  const manner = { voice: chosen, lang: chosen.lang, onerror };
  for (const sentence of sentences) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(sentence), manner));
  return true;
}

/** Safari makes no sound unless its first was in answer to a tap, and again after the page has been hidden. */
function unlock() {
  if (window.AudioContext) {
    audio ??= new AudioContext();
    audio.resume().then(rest, () => {});
  }
  if (hasVoice() && !speechSynthesis.speaking) speak("");
}

const unlockAtNextTap = () => document.addEventListener("click", unlock, { once: true, capture: true });
unlockAtNextTap();
document.addEventListener("visibilitychange", unlockAtNextTap);

// Browsers load their voices on first being asked.
window.speechSynthesis?.getVoices();
