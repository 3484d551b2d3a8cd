// A plain static server for `dist/`, on this machine only: no special headers, and no fallback page.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

import { StepFailed, root } from "./shell.js";

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves the site under `base`. Port 0 takes any free port.
 * @param {{ port?: number, base?: string, folder?: string }} where
 */
export async function serve({ port = 0, base = "/", folder = path.join(root, "dist") }) {
  const server = createServer(async (request, response) => {
    try {
      const file = path.join(folder, locate(request.url ?? "", base));
      const body = await readFile(file);
      response.writeHead(200, { "content-type": MEDIA_TYPES[path.extname(file)] ?? "text/plain; charset=utf-8" });
      response.end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    throw new StepFailed(`Cannot serve on port ${port} (${error.code}). Set PORT to choose another.`);
  });
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: `http://127.0.0.1:${address.port}${base}`, close };
}

/**
 * The file that a request names. Parsing the URL removes each `..`, and no escape is decoded
 * after that, so the file lies inside the site.
 * @param {string} url
 * @param {string} base
 */
function locate(url, base) {
  const { pathname } = new URL(url, "http://127.0.0.1");
  if (!pathname.startsWith(base)) throw new RangeError(`${pathname} is outside the site`);
  return pathname.slice(base.length) || "index.html";
}
