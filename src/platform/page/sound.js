// Starts the sound when the browser allows it, and plays the music.

import { catchUpLateBuffers } from "./catch-up.js";
import { isLifted } from "./cover.js";
import { tell } from "./events.js";
import { isUndecodable, loadLayer } from "./music-files.js";

/** Milliseconds between looks for a pad's press, which sends no event. */
const PAD_POLL = 250;
/** Looks that find a pad and no sound before the player is told why. Sound that is allowed starts well within them. */
const SILENT_POLLS = 8;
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
let silentPolls = 0;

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

function hasPad() {
  try {
    return navigator.getGamepads().some(Boolean);
  } catch {
    // A host may forbid pads in its frame.
    return false;
  }
}

/** A browser lists a pad once it has been pressed, but Firefox may not take that press as leave to make sound. */
function hintIfPadIsSilent() {
  if (silentPolls === SILENT_POLLS) {
    return;
  }
  const isSilent = outputs.length > 0 && !canBeHeard() && isLifted() && !document.hidden && hasPad();
  silentPolls = isSilent ? silentPolls + 1 : 0;
  if (silentPolls === SILENT_POLLS) {
    tell({ kind: "notice", text: "For sound, press a key or click the game once." });
  }
}

/** Kira keeps its `AudioContext` to itself, so it is caught as it is made. */
export function startSoundOnAGesture() {
  globalThis.AudioContext &&= class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      catchUpLateBuffers(this);
      outputs.push(this);
    }
  };
  for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend", "visibilitychange"]) {
    addEventListener(gesture, follow, { capture: true });
  }
  setInterval(follow, PAD_POLL);
  setInterval(hintIfPadIsSilent, PAD_POLL);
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
    if (this.#isStopped || names.some(isUndecodable)) {
      return;
    }
    const { context } = musicBus();
    try {
      this.#start(await Promise.all(names.map((name) => loadLayer(context, name))));
    } catch {
      setTimeout(() => this.load(names), RETRY);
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
      // Not `createBufferSource`, whose nodes follow the effects' clock.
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
