import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";

import type { Page } from "@playwright/test";

import { serve } from "../web/tooling/serve.js";
import { root } from "../web/tooling/shell.js";
import { type } from "./console.ts";
import { CLASH, lamp } from "./models.ts";
import { Workbench, expect, test } from "./workbench.ts";

/** The builds that are kept whole. */
function kept(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const folders = (await caches.keys()).map((name) => name.split(" ").at(-1)!);
    const pages = await Promise.all(folders.map((folder) => caches.match(`${folder}/page.html`)));
    return folders.filter((_, position) => pages[position]);
  });
}

/** Replaces the site in a folder by another build, as a deployment does. */
function deploy(folder: string, build: string): void {
  const old = readdirSync(folder).find((name) => name.startsWith("app-"))!;
  renameSync(path.join(folder, old), path.join(folder, build));
  for (const name of ["index.html", "offline.js", `${build}/page.html`]) {
    const file = path.join(folder, name);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, build).replace("<html", `<html data-build="${build}"`));
  }
}

async function open(page: Page, url: string): Promise<Workbench> {
  await page.goto(url);
  const bench = new Workbench(page);
  await bench.settled();
  return bench;
}

test("after one visit the site works with its server gone, and so does a solver that was used", async ({ browser }) => {
  const { url, close } = await serve({ base: "/some/sub-path/" });
  const context = await browser.newContext({ serviceWorkers: "allow" });
  const first = await open(await context.newPage(), url);
  await first.openExample("Drone budget");
  await first.ask("solve", { Subject: "DroneBudget::Drone" });
  await expect(first.answer).toContainText("satisfiable (");
  await expect.poll(() => kept(first.page)).toHaveLength(1);
  await expect.poll(() => first.page.evaluate(async () => (await (await caches.open("assay-solver")).keys()).length)).toBe(2);
  const link = await first.share();
  await first.page.close();
  close();

  const bench = await open(await context.newPage(), link);
  await bench.ask("solve", { Subject: "DroneBudget::Drone" });
  await expect(bench.answer).toContainText("satisfiable (");
  await bench.open("lamp.sysml", lamp(3, 3));
  await bench.select("few");
  await expect(bench.answer).toContainText("violated (witnessed");
  await expect(bench.answer.locator("svg .state").first()).toBeVisible();
});

test("a kept solver that is damaged is fetched again", async ({ browser, site }) => {
  const context = await browser.newContext({ serviceWorkers: "allow" });
  const bench = await open(await context.newPage(), site);
  await expect.poll(() => bench.page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  const solver = `${site}${readdirSync(path.join(root, "dist")).find((name) => name.startsWith("z3-"))}/z3-built.wasm`;
  await bench.page.evaluate(async (address) => (await caches.open("assay-solver")).put(address, new Response("damaged")), solver);
  await bench.open("clash.sysml", CLASH);
  await expect(await type(bench, "solve")).toContainText("unsatisfiable (proved");
  await context.close();
});

test("a new build is used on the next visit, and a tab of the old one keeps working", async ({ browser }, info) => {
  const folder = info.outputPath("site");
  cpSync(path.join(root, "dist"), folder, { recursive: true });
  deploy(folder, "app-old");
  const { url, close } = await serve({ folder });
  const context = await browser.newContext({ serviceWorkers: "allow" });
  const old = await open(await context.newPage(), url);
  await expect.poll(() => old.page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");

  deploy(folder, "app-new");
  const { page } = await open(await context.newPage(), url);
  await expect(page.locator("html")).toHaveAttribute("data-build", "app-new");
  await expect.poll(() => kept(page)).toEqual(["app-old", "app-new"]);
  // The console is fetched on first need, from a folder that the server no longer has.
  await old.button("Console").click();
  await old.page.getByRole("textbox", { name: "Console line" }).fill("6 * 7");
  await old.page.keyboard.press("Enter");
  await expect(old.page.locator(".said").last()).toContainText("42");

  await Promise.all([old.page.close(), page.close()]);
  close();
  await expect(async () => {
    const later = await context.newPage();
    try {
      await open(later, url);
      await expect(later.locator("html")).toHaveAttribute("data-build", "app-new");
      expect(await kept(later)).toEqual(["app-new"]);
    } finally {
      await later.close();
    }
  }).toPass();
  await context.close();
});
