// Starts the sound when the browser allows it, and fetches the music.

import { tell } from "./events.js";

/** Milliseconds between looks for a pad's press, which sends no event. */
const PAD_POLL = 250;
/** Milliseconds before music that would not download is asked for again. */
const RETRY = 15_000;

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

class Music {
  /** @type {AudioBuffer | undefined} */
  #decoded;
  #retryAt = Infinity;
  #load;

  /**
   * @param {string} name
   * @param {number} rate
   */
  constructor(name, rate) {
    this.#load = async () => {
      this.#retryAt = Infinity;
      try {
        const response = await fetch(new URL(`${name}.ogg`, import.meta.url));
        this.#decoded = await new OfflineAudioContext(2, 1, rate).decodeAudioData(await response.arrayBuffer());
      } catch {
        this.#retryAt = performance.now() + RETRY;
        if (!hasToldOfMusic) {
          hasToldOfMusic = true;
          tell({ kind: "notice", text: "The music could not be loaded. The game goes on without it." });
        }
      }
    };
    this.#load();
  }

  /** @param {number} index */
  channel(index) {
    if (performance.now() > this.#retryAt) {
      this.#load();
    }
    return this.#decoded?.getChannelData(Math.min(index, this.#decoded.numberOfChannels - 1));
  }
}

/**
 * @param {string} name
 * @param {number} rate in hertz
 */
export function fetchMusic(name, rate) {
  return new Music(name, rate);
}
