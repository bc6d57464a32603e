// Records what each of the page's audio contexts renders, in place of the speakers.
const recorder = URL.createObjectURL(new Blob([`
  registerProcessor("recorder", class extends AudioWorkletProcessor {
    process([input]) {
      this.port.postMessage([0, 1].map((side) => input[side] ?? new Float32Array(128)));
      return true;
    }
  });`], { type: "text/javascript" }));

window.contexts = [];
window.AudioContext = class extends AudioContext {
  constructor() {
    super({ sampleRate: 48000 });
    contexts.push(this);
    this.sides = [[], []];
    this.tap = new GainNode(this, { channelCount: 2, channelCountMode: "explicit" });
    this.audioWorklet.addModule(recorder).then(() => {
      this.node = new AudioWorkletNode(this, "recorder");
      this.node.port.onmessage = ({ data }) => data.forEach((samples, side) => this.sides[side].push(...samples));
      this.tap.connect(this.node).connect(super.destination);
    });
  }

  get destination() {
    return this.tap;
  }
};

// The newest context's last samples on one side; nothing until it has rendered that many.
window.heard = (seconds, side = 0, skipped = 0) => {
  const samples = contexts.at(-1)?.sides[side].slice(-seconds * 48000 - skipped, -skipped || undefined) ?? [];
  return samples.length === seconds * 48000 ? samples : undefined;
};

// The amplitude of one frequency over a tenth of a second, in hundredths.
window.level = (hertz, side, tenthsAgo = 0) => {
  const samples = heard(0.1, side, tenthsAgo * 4800);
  const sum = (wave) => samples.reduce((sum, sample, at) => sum + sample * wave(2 * Math.PI * hertz * at / 48000), 0);
  return samples && Math.round(200 * Math.hypot(sum(Math.sin), sum(Math.cos)) / samples.length);
};
