// Fetches and decodes the layers of the music. They are Vorbis in WebM, since Safari before 18.4 cannot read Ogg.

import { StallWatch } from "./stall.js";

/**
 * The layers that arrived whole and that this browser could not decode. Fetching them again would not help.
 * @type {Set<string>}
 */
const undecodable = new Set();

/** @param {string} name of a layer */
export function isUndecodable(name) {
  return undecodable.has(name);
}

/** @param {string} name of a layer */
async function fetchLayer(name) {
  const request = new AbortController();
  const watch = new StallWatch(() => request.abort());
  try {
    const response = await fetch(new URL(`audio/${name}.webm`, import.meta.url), { signal: request.signal });
    if (!response.ok || !response.body) {
      throw new Error(`${name}: ${response.status} ${response.statusText}`);
    }
    const watched = new TransformStream({
      transform(chunk, output) {
        watch.progress();
        output.enqueue(chunk);
      },
    });
    return await new Response(response.body.pipeThrough(watched)).arrayBuffer();
  } finally {
    watch.stop();
  }
}

/**
 * @param {BaseAudioContext} context
 * @param {string} name of a layer
 */
export async function loadLayer(context, name) {
  const bytes = await fetchLayer(name);
  try {
    return await context.decodeAudioData(bytes);
  } catch (error) {
    undecodable.add(name);
    throw error;
  }
}
