// Adds the service worker, with the list of the files that it keeps.

import { copyFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { build } from "esbuild";

import { root } from "./shell.js";

/**
 * @param {string} site
 * @param {string} folder the build's own, in `site`
 */
export async function addServiceWorker(site, folder) {
  // By the time that it is fetched, `index.html` may be another build's.
  const page = "page.html";
  copyFileSync(path.join(site, "index.html"), path.join(site, folder, page));
  const entries = readdirSync(path.join(site, folder), { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
  const files = ["notices.txt", ...paths.map((file) => path.relative(site, file).replaceAll(path.sep, "/"))];
  await build({
    absWorkingDir: root,
    entryPoints: ["web/js/offline-worker.ts"],
    bundle: true,
    minify: true,
    define: { BUILD: JSON.stringify({ folder, page, files }) },
    outfile: path.join(site, "offline.js"),
  });
}
