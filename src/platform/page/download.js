// Fetches the program and its assets. They are packed beforehand, so the host needs no settings.

import { say } from "./cover.js";

const DOWNLOADING = "Downloading the game";
let assets = new ArrayBuffer(0);
let received = 0;

/**
 * @param {string} name of a file in gzip's format
 * @param {string} type of what it holds
 */
async function unpack(name, type) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`${name}: ${response.status} ${response.statusText}`);
  }
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      say(DOWNLOADING, received / Number(document.body.dataset.bytes));
      output.enqueue(chunk);
    },
  });
  const body = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

/** @returns {Promise<() => Promise<unknown>>} what starts the game */
export async function downloadGame() {
  say(DOWNLOADING, 0);
  const [glue, program, archive] = await Promise.all([
    import("./tidewell.js"),
    WebAssembly.compileStreaming(unpack("program.bin", "application/wasm")),
    unpack("assets.bin", "application/x-tar").then((response) => response.arrayBuffer()),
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
