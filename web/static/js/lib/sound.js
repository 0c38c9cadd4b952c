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

/** [language, region]. Android writes "es_ES", and Firefox there "spa-ESP". */
function localeOf(tag) {
  const [language, region = ""] = tag.split(/[-_]/);
  return [/^[a-z]{2,3}$/i.test(language) && new Intl.Locale(language).language, region.toUpperCase()];
}

/** A region's three letters begin with its two, but for these. */
const REGIONS = { MEX: "MX", CHL: "CL", PRY: "PY", SLV: "SV", URY: "UY", IRL: "IE" };

/** A voice that the browser calls the device's own, in the page's language and the person's accent. */
function voice() {
  const language = document.documentElement.lang;
  const own = window.speechSynthesis?.getVoices().filter(({ localService, lang }) =>
    localService && localeOf(lang)[0] === language) ?? [];
  const regionOf = ({ lang }) => REGIONS[localeOf(lang)[1]] ?? localeOf(lang)[1].slice(0, 2);
  const accents = navigator.languages.map(localeOf).filter(([its]) => its === language).map(([, region]) => region);
  // Each outweighs all those after it. Safari calls every voice the default, and lists its joke voices first.
  const merits = [
    ({ voiceURI }) => !/^com\.apple\.(speech\.synthesis|eloquence)\./.test(voiceURI),
    (each) => each.default,
    (each) => accents.includes(regionOf(each)),
    (each) => regionOf(each) === new Intl.Locale(language).maximize().region,
  ];
  return merits.reduce((best, merit) => (best.some(merit) ? best.filter(merit) : best), own)[0];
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
