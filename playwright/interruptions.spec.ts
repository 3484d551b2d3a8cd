// Stop, typing and reloading while the page is at work.

import type { Page } from "@playwright/test";

import { type } from "./console.ts";
import { inspect } from "./inspection.ts";
import { CLASH, SLOW, lamp } from "./models.ts";
import { expect, test } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

declare global {
  interface Window {
    /** Each pairing of a limit in the text with a verdict that was shown as current. */
    pairings: Set<string>;
  }
}

/** Milliseconds, on both sides of the pause in typing and of the pace of reports. */
const MOMENTS = [0, 30, 120, 240, 260, 280, 320, 450, 600];

/** A request for the file is never answered. */
const stall = (page: Page, file: string) => page.context().route(`**/${file}`, () => {});

/** It does not wait for the button to fade in, so that the moment is the test's. */
async function stop(bench: Workbench): Promise<void> {
  await bench.page.locator("button", { hasText: /^Stop$/ }).dispatchEvent("click");
  await expect(bench.status).toHaveText("Stopped");
}

/** Looks at each frame that is drawn. */
function watchPairings(): void {
  window.pairings = new Set();
  const look = () => {
    const limit = /few \{ presses < (\d+)/.exec(document.querySelector(".cm-content")!.textContent)?.[1];
    const rows = [...document.querySelectorAll(".questions li:not(.out-of-date)")];
    const shown = [
      rows.find((row) => row.textContent.includes("few"))?.querySelector(".verdict")?.textContent,
      document.querySelector(".answer:not(.out-of-date) .grounds")?.textContent,
      document.querySelector<HTMLElement>('.editor:not(.out-of-date-verdicts) .verdict-gutter [title^="few"]')?.title,
    ];
    for (const verdict of shown.flatMap((text) => text?.match(/holds|violated/) ?? [])) window.pairings.add(`${limit} ${verdict}`);
    requestAnimationFrame(look);
  };
  look();
}

test("Stop at any moment after an edit leaves the text, and the next edit is answered", async ({ bench, page }) => {
  for (const [turn, moment] of MOMENTS.entries()) {
    await bench.write(`${SLOW}// turn ${turn}`);
    await page.waitForTimeout(moment);
    await stop(bench);
    await expect(bench.editor).toContainText(`// turn ${turn}`);
    await expect(bench.question("rising").filter({ hasText: "proved" })).toHaveCount(0);

    await bench.write(lamp(3, 3 + (turn % 2)));
    await bench.settled();
    await expect(bench.question("few")).toContainText(turn % 2 ? "holds" : "violated");
  }
  await expect(bench.alert).toBeEmpty();
});

test("Stop ends the wait for a worker or for the solver", async ({ bench, page }) => {
  await bench.write(lamp(3, 4) + CLASH);
  await stall(page, "assay-worker_bg.wasm");
  await page.reload();
  await stop(bench);
  await page.context().unrouteAll();
  await bench.button("Check again").click();
  await expect(bench.question("few")).toContainText("holds");

  await stall(page, "z3-built.wasm");
  const reply = await type(bench, "solve --subject Clash");
  await expect(page.getByRole("progressbar", { name: "Solver download" })).toBeVisible();
  await stop(bench);
  await expect(reply).toContainText("stopped");
  await expect(await type(bench, "holds --subject Lamp::Switch --engine check")).toContainText("holds (proved");
});

test("answers that Stop left out of date are never counted as this text's", async ({ bench, page }) => {
  await bench.open("lamp.sysml", lamp(3, 4));
  await stall(page, "assay-worker_bg.wasm");
  await bench.kill("coordinator");
  await expect(bench.alert).toContainText("A new one has taken over");
  await bench.write(lamp(3, 3));
  await stop(bench);
  await page.context().unrouteAll();

  await bench.ask("holds", { Subject: "Lamp::Switch", Property: "presses < 9" });
  await expect(bench.question("presses < 9")).toContainText("holds");
  await expect(bench.status).toHaveText("Stopped");
  await inspect(page, "stopped");
  await bench.button("Check again").click();
  await expect(bench.question("few")).toContainText("violated");
});

test("fast typing during a search never shows a verdict for other text", async ({ bench, page }) => {
  await bench.write(lamp(5, 5) + SLOW);
  await expect(bench.question("few")).toContainText("violated");
  await bench.select("few");
  await page.locator(".cm-line", { hasText: "constraint few" }).click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await page.evaluate(watchPairings);

  for (const moment of [...MOMENTS, ...MOMENTS.toReversed()]) {
    for (const key of ["0", "Backspace"]) await page.keyboard.press(key, { delay: moment });
  }
  await page.keyboard.press("0");
  await expect.poll(() => page.evaluate(() => window.pairings.has("50 holds"))).toBe(true);
  expect(await page.evaluate(() => [...window.pairings].toSorted())).toEqual(["5 violated", "50 holds"]);
  await expect(bench.alert).toBeEmpty();
});

test("a reload in a search or in the solver's download keeps the text, and both start afresh", async ({ bench, page }) => {
  await bench.write(CLASH + SLOW);
  await expect(bench.question("rising")).toContainText("searching");
  await stall(page, "z3-built.wasm");
  await type(bench, "solve --subject Clash");
  await expect(page.getByRole("progressbar", { name: "Solver download" })).toBeVisible();
  await bench.editor.press("ControlOrMeta+Home");
  await page.keyboard.type("/* last words */ ");
  await page.reload();

  await page.context().unrouteAll();
  await expect(bench.editor).toContainText("/* last words */ part def Clash");
  await expect(bench.question("easy")).toContainText("holds");
  await expect(await type(bench, "solve --subject Clash")).toContainText("unsatisfiable (proved");
});
