// Trunk's last step: adds the styles, the glue, the layout engine, the solver and the notices,
// stamps the build, and makes it one that a browser can keep.

import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";

import { build } from "esbuild";

import { siteNotices } from "./notices.js";
import { addServiceWorker } from "./offline.js";
import { StepFailed, root } from "./shell.js";
import { addZ3 } from "./z3.js";

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new StepFailed("Trunk runs this script. Use `npm run build`.");
const app = path.join(site, "app");

// The other style sheets build on these two.
const styles = path.join(root, "static/css");
const sheets = new Set(["theme.css", "frame.css", ...readdirSync(styles).toSorted()]);
writeFileSync(path.join(app, "style.css"), [...sheets].map((name) => readFileSync(path.join(styles, name))).join("\n"));

const define = { Z3_FILES: JSON.stringify(addZ3(site)) };
const bundle = { absWorkingDir: root, bundle: true, minify: true, target: "es2022", define, outdir: app };
// These two share one copy of CodeMirror.
const editing = { glue: "web/js/glue.ts", assistance: "web/js/editor/assistance.ts" };
await build({ ...bundle, entryPoints: editing, format: "esm", splitting: true });
await build({ ...bundle, entryPoints: ["web/js/zip.ts"], format: "esm" });
await build({ ...bundle, entryPoints: { "runner-glue": "web/js/runner/glue.ts" }, globalName: "runnerGlue" });
await build({ ...bundle, entryPoints: ["web/js/runner/tool-probe.ts"] });
copyFileSync(path.join(root, "node_modules/elkjs/lib/elk-worker.min.js"), path.join(app, "elk-worker.js"));
writeFileSync(path.join(site, "notices.txt"), siteNotices());

// The folder is named by its content, so that a cache cannot pair one build's page with another's worker.
const page = path.join(site, "index.html");
const hash = createHash("sha256").update(readFileSync(page));
for (const entry of readdirSync(app, { recursive: true, withFileTypes: true })) {
  if (entry.isFile()) hash.update(readFileSync(path.join(entry.parentPath, entry.name)));
}
const stamped = `app-${hash.digest("hex").slice(0, 12)}`;
renameSync(app, path.join(site, stamped));
writeFileSync(page, readFileSync(page, "utf8").replaceAll(/"(\.\/)?app\//g, `"${stamped}/`));
await addServiceWorker(site, stamped);
