// Notices a download that has stopped without failing. A browser would wait on it for minutes.

/** Milliseconds with no byte. A slow download is never a stalled one. `index.html` waits as long. */
const STALL = 15_000;

export class StallWatch {
  #timer = 0;
  #isOver = false;
  #onStall;

  /** @param {() => void} onStall */
  constructor(onStall) {
    this.#onStall = onStall;
    this.progress();
  }

  /** Starts the wait again, since something has arrived. */
  progress() {
    clearTimeout(this.#timer);
    if (!this.#isOver) {
      this.#timer = setTimeout(this.#onStall, STALL);
    }
  }

  stop() {
    this.#isOver = true;
    clearTimeout(this.#timer);
  }
}
