// Starts the sound when the browser allows it, and plays the music.

import { tell } from "./events.js";

/** Milliseconds between looks for a pad's press, which sends no event. */
const PAD_POLL = 250;
/** Milliseconds before music that would not download is asked for again. */
const RETRY = 15_000;
/** Seconds in which a gain or the filter reaches its new value. */
const GLIDE = 0.02;

/** @type {BiquadFilterNode | undefined} */
let filter;
/** @type {AudioContext[]} */
const outputs = [];
let hasFailed = false;
let hasToldOfMusic = false;

function follow() {
  const isAllowed = navigator.userActivation?.hasBeenActive !== false;
  for (const output of outputs) {
    if (document.hidden || hasFailed) {
      output.suspend();
    } else if (isAllowed && output.state !== "running") {
      output.resume();
    }
  }
}

/** Kira keeps its `AudioContext` to itself, so it is caught as it is made. */
export function startSoundOnAGesture() {
  globalThis.AudioContext &&= class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      outputs.push(this);
    }
  };
  for (const gesture of ["keydown", "pointerdown", "pointerup", "visibilitychange"]) {
    addEventListener(gesture, follow, { capture: true });
  }
  setInterval(follow, PAD_POLL);
  addEventListener("gamefailed", () => {
    hasFailed = true;
    follow();
  });
}

export function canBeHeard() {
  return outputs.some((output) => output.state === "running");
}

/** What all music goes through. The game plays none until it has an output. */
function musicBus() {
  if (!filter) {
    filter = new BiquadFilterNode(outputs[0], { type: "lowpass", frequency: 20_000, Q: -3 });
    filter.connect(outputs[0].destination);
  }
  return filter;
}

/** @param {number} hertz */
export function filterMusic(hertz) {
  const { frequency, context } = musicBus();
  frequency.setTargetAtTime(Math.min(hertz, frequency.maxValue), context.currentTime, GLIDE);
}

class Music {
  /** @type {{ source: AudioBufferSourceNode, level: GainNode }[]} */
  #layers = [];
  #isStopped = false;

  /** @param {string[]} names */
  async load(names) {
    const { context } = musicBus();
    const decode = async (/** @type {string} */ name) => {
      const response = await fetch(new URL(`audio/${name}.ogg`, import.meta.url));
      return context.decodeAudioData(await response.arrayBuffer());
    };
    try {
      this.#start(await Promise.all(names.map(decode)));
    } catch {
      setTimeout(() => this.#isStopped || this.load(names), RETRY);
      if (!hasToldOfMusic) {
        hasToldOfMusic = true;
        tell({ kind: "notice", text: "The music could not be loaded. The game goes on without it." });
      }
    }
  }

  /** @param {AudioBuffer[]} buffers */
  #start(buffers) {
    const { context } = musicBus();
    const together = context.currentTime + 0.1;
    for (const buffer of this.#isStopped ? [] : buffers) {
      const source = new AudioBufferSourceNode(context, { buffer, loop: true });
      const level = new GainNode(context, { gain: 0 });
      source.connect(level).connect(musicBus());
      source.start(together);
      this.#layers.push({ source, level });
    }
  }

  /** @param {Float32Array} gains */
  setGains(gains) {
    this.#layers.forEach(({ level }, index) => level.gain.setTargetAtTime(gains[index], level.context.currentTime, GLIDE));
  }

  stop() {
    this.#isStopped = true;
    for (const { source, level } of this.#layers.splice(0)) {
      source.stop();
      level.disconnect();
    }
  }
}

/** @param {string[]} names of the layers */
export function playMusic(names) {
  const music = new Music();
  music.load(names);
  return music;
}
