// The chime of a captured hand, and the voice that calls the next player.
let audio;

export function chime(notes = [784, 1175]) {
  audio ??= new AudioContext();
  audio.resume();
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

/** Only voices on this device are used, so that no name is sent anywhere. */
export function speak(text) {
  const language = document.documentElement.lang;
  const voice = window.speechSynthesis?.getVoices().find((v) => v.localService && v.lang.startsWith(language));
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

// Browsers load their voices on first being asked.
window.speechSynthesis?.getVoices();
