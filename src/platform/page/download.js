// Fetches the program and its assets. They are packed beforehand, so the host needs no settings.

import { say, stalled } from "./cover.js";
import { StallWatch } from "./stall.js";

const DOWNLOADING = "Downloading the game";
/** `scripts/web` cuts this off each packed file, so that no host can tell that it is gzip and unpack it first. */
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);

let assets = new ArrayBuffer(0);

/** Shows how far the download has come, and says so if it stalls. */
class Progress {
  #bytes = 0;
  #filesLeft;
  #watch = new StallWatch(stalled);

  /** @param {number} files how many there are to fetch */
  constructor(files) {
    this.#filesLeft = files;
    this.add(0);
  }

  /** @param {number} bytes */
  add(bytes) {
    this.#bytes += bytes;
    this.#watch.progress();
    say(DOWNLOADING, this.#bytes / Number(document.body.dataset.bytes));
  }

  /** After the last file there is only compiling left, which may take long and is no stall. */
  finishFile() {
    this.add(0);
    this.#filesLeft -= 1;
    if (this.#filesLeft === 0) {
      this.#watch.stop();
    }
  }
}

/**
 * @param {string} name of a file that `scripts/web` has packed
 * @param {string} type of what it holds
 * @param {Progress} progress
 */
async function unpack(name, type, progress) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`${name}: ${response.status} ${response.statusText}`);
  }
  const asGzip = new TransformStream({
    start: (output) => output.enqueue(GZIP_HEADER),
    transform(chunk, output) {
      progress.add(chunk.length);
      output.enqueue(chunk);
    },
    flush: () => progress.finishFile(),
  });
  const body = response.body.pipeThrough(asGzip).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

/** @returns {Promise<() => Promise<unknown>>} what starts the game */
export async function downloadGame() {
  const progress = new Progress(3);
  const [glue, program, archive] = await Promise.all([
    import("./tidewell.js").finally(() => progress.finishFile()),
    WebAssembly.compileStreaming(unpack("program.bin", "application/wasm", progress)),
    unpack("assets.bin", "application/x-tar", progress).then((response) => response.arrayBuffer()),
  ]);
  assets = archive;
  return () => glue.default({ module_or_path: program });
}

export function takeAssets() {
  const taken = new Uint8Array(assets);
  assets = new ArrayBuffer(0);
  return taken;
}

export function folder() {
  return new URL(".", import.meta.url).pathname;
}
