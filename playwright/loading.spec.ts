// Each file of the site that is fetched late, when it does not arrive and when it then does.

import type { Page, Route } from "@playwright/test";

import { type } from "./console.ts";
import { saved } from "./downloads.ts";
import { inspect } from "./inspection.ts";
import { CLASH, lamp } from "./models.ts";
import { excuse, expect, test } from "./workbench.ts";

const WAY_OUT = /reload the page/i;

const gone = (route: Route) => route.fulfill({ status: 404, body: "Not found" });
const broken = (route: Route) => route.fulfill({ contentType: "application/wasm", body: "broken" });

/** Has a file fail while `meanwhile` runs. */
async function without(page: Page, file: string, failure: typeof gone, meanwhile: () => Promise<void>): Promise<void> {
  await page.context().route(`**/${file}`, failure);
  await meanwhile();
  await page.context().unrouteAll();
}

test.afterEach(({ faults }) => excuse(faults, /404|magic number|MIME type|Loading failed/));

for (const [file, failure] of [["start.js", gone], ["glue.js", gone], ["assay-web_bg.wasm", broken]] as const) {
  test(`a page without ${file} says what to do, and keeps the saved text`, async ({ bench, page }) => {
    await bench.write(lamp(3, 4));
    await without(page, file, failure, async () => {
      await page.reload();
      await expect(page.getByRole("status")).toContainText(WAY_OUT);
    });
    await page.reload();
    await expect(bench.question("few")).toContainText("holds");
  });
}

for (const [file, failure] of [["worker-loader.js", gone], ["assay-worker.js", gone], ["assay-worker_bg.wasm", broken]] as const) {
  test(`checking waits for ${file}, and goes on when it is there`, async ({ bench, page }) => {
    await bench.write(lamp(3, 4));
    await without(page, file, failure, async () => {
      await page.reload();
      await expect(bench.alert).toContainText("checking waits");
      await expect(bench.alert).toContainText(WAY_OUT);
      await expect(bench.editor).toContainText("package Lamp");
      await inspect(page, `without-${file}`);
    });
    await bench.button("Check again").click();
    await expect(bench.question("few")).toContainText("holds");
  });
}

test("a tab whose build has left the site says so, and a reload brings back its text", async ({ bench, page }) => {
  await without(page, "app-*/*", gone, async () => {
    await bench.kill("runner");
    await expect(async () => {
      await bench.write(lamp(3, 4));
      await bench.settled();
      expect(await bench.headline.innerText()).toMatch(WAY_OUT);
    }).toPass();
    await expect(bench.question("few")).toHaveCount(0);
    await inspect(page, "old-tab");
  });
  await page.reload();
  await expect(bench.question("few")).toContainText("holds");
});

for (const [file, failure] of [["assay-console.js", gone], ["assay-console_bg.wasm", broken]] as const) {
  test(`the console tries ${file} again at the next line`, async ({ bench, page }) => {
    await without(page, file, failure, async () => {
      await expect(await type(bench, "6 * 7")).toContainText(WAY_OUT);
    });
    await expect(await type(bench, "6 * 7")).toHaveText("42");
  });
}

for (const file of ["z3-built.js", "z3-built.wasm"]) {
  test(`the solver tries ${file} again at the next question`, async ({ bench, page }) => {
    await bench.open("clash.sysml", CLASH);
    await without(page, file, gone, async () => {
      await expect(await type(bench, "solve")).toContainText(WAY_OUT);
    });
    await expect(await type(bench, "solve")).toContainText("unsatisfiable (proved");
  });
}

test("a diagram is drawn once the layout engine is there", async ({ bench, page }) => {
  await without(page, "elk-worker.js", gone, async () => {
    await page.reload();
    await expect(bench.answer).toContainText(WAY_OUT);
    await expect(bench.answer).toContainText("violated (witnessed");
  });
  await bench.button("Try again").click();
  await expect(bench.answer.locator("svg .state").first()).toBeVisible();
});

test("a zip is made once its library is there", async ({ bench, page }) => {
  const menu = page.locator("summary", { hasText: "Files" });
  await without(page, "zip.js", gone, async () => {
    await menu.click();
    await bench.button("All files .zip").click();
    await expect(bench.alert).toContainText(WAY_OUT);
  });
  await menu.click();
  expect((await saved(bench.button("All files .zip"))).name).toBe("door.zip");
});

test("the text is edited and checked without the editor's services, which come when they can", async ({ bench, page }) => {
  await without(page, "assistance.js", gone, async () => {
    await bench.write(lamp(3, 4));
    await expect(bench.question("few")).toContainText("holds");
  });
  await bench.select("few");
  await bench.editor.click();
  await expect(page.locator(".cm-editor")).toHaveAttribute("data-assisted");
});
