// Hosts for the built site, each on the loopback address, and each with the habits of some real one.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const SUB_PATH = "/games/tidewell/";
/** What every host knows. The rest, the program included, goes as plain bytes. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".json": "application/json" };
const GZIP_MARK = Buffer.of(0x1f, 0x8b, 8);

/**
 * @typedef {{ after: (close: () => void) => void }} Owner a test, or whatever else closes a host as it ends
 * @typedef {import("node:http").ServerResponse} Response
 */

/**
 * @param {Owner} owner
 * @param {import("node:http").RequestListener} answer
 * @returns {Promise<number>} its port
 */
async function listen(owner, answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  owner.after(() => server.close().closeAllConnections());
  return server.address().port;
}

/**
 * @param {Owner} owner
 * @param {(response: Response, body: Buffer, path: string) => void} send
 * @returns {Promise<string>} the game's address, which is at a sub-path
 */
async function serveSite(owner, send) {
  const port = await listen(owner, async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    const body = pathname.startsWith(SUB_PATH) && (await readFile(join(process.env.TIDEWELL_SITE, path)).catch(() => {}));
    if (body) {
      send(response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream"), body, path);
    } else {
      response.writeHead(404).end();
    }
  });
  return `http://127.0.0.1:${port}${SUB_PATH}`;
}

/** @param {Owner} owner */
export async function plainHost(owner) {
  /** @type {{ path: string, bytes: number }[]} */
  const served = [];
  const address = await serveSite(owner, (response, body, path) => {
    // Most hosts pack text on the way.
    served.push({ path, bytes: (TYPES[extname(path)] ? gzipSync(body) : body).length });
    response.end(body);
  });
  return { address, served };
}

/**
 * A host that can be stopped, and whose build can be replaced by the same one under another name.
 * @param {Owner} owner
 */
export async function changingHost(owner) {
  let name = "game-";
  const closers = [];
  const stop = () => closers.splice(0).forEach((close) => close());
  owner.after(stop);
  const port = await listen({ after: (close) => closers.push(close) }, async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.slice(1) || "index.html";
    const isOfOldBuild = path.includes("/") && !path.startsWith(name);
    const body = !isOfOldBuild && (await readFile(join(process.env.TIDEWELL_SITE, path.replace(name, "game-"))).catch(() => {}));
    if (!body) {
      return response.writeHead(404).end();
    }
    response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");
    response.end(["index.html", "worker.js"].includes(path) ? String(body).replace(/game-(?=\d)/g, name) : body);
  });
  return { address: `http://127.0.0.1:${port}/`, stop, update: () => (name = "newer-") };
}

/**
 * Like itch.io, it has the browser unpack each file that begins as gzip, whatever its name.
 * @param {Owner} owner
 */
export function sniffingHost(owner) {
  return serveSite(owner, (response, body) => {
    const isGzip = body.subarray(0, GZIP_MARK.length).equals(GZIP_MARK);
    response.writeHead(200, isGzip ? { "Content-Encoding": "gzip" } : {}).end(body);
  });
}

/**
 * It packs every file on the way, packed already or not.
 * @param {Owner} owner
 */
export function packingHost(owner) {
  return serveSite(owner, (response, body) => {
    response.writeHead(200, { "Content-Encoding": "gzip" }).end(gzipSync(body, { level: 1 }));
  });
}

/**
 * The first time that a file is asked for, it sends half, and keeps the connection open.
 * @param {Owner} owner
 * @param {string} file a part of its path
 */
export async function stallingHost(owner, file) {
  let hasStalled = false;
  let stall;
  /** @type {Promise<() => void>} what sends the other half */
  const stalled = new Promise((resolve) => (stall = resolve));
  const address = await serveSite(owner, (response, body, path) => {
    if (hasStalled || !path.includes(file)) {
      response.end(body);
      return;
    }
    hasStalled = true;
    const half = body.length >> 1;
    response.setHeader("Cache-Control", "no-store");
    response.write(body.subarray(0, half), () => stall(() => response.end(body.subarray(half))));
  });
  return { address, stalled };
}

/**
 * A long page of another site. It has a field that holds the keyboard, and far below it the game in a frame.
 * @param {Owner} owner
 * @param {string} game its address
 * @param {string} [attributes] of the frame
 */
export async function portal(owner, game, attributes = "") {
  const port = await listen(owner, (_, response) => response.setHeader("Content-Type", "text/html").end(`<!doctype html>
    <link rel="icon" href="data:,">
    <body style="margin: 0">
    <input id="comment">
    <script>document.getElementById("comment").focus()</script>
    <iframe name="game" src="${game}" width="480" height="270" ${attributes}
      style="display: block; margin: 2000px 0; border: 0"></iframe>`));
  // Another name for the loopback address makes it another site.
  return `http://localhost:${port}/`;
}
