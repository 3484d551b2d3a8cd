import { readFileSync } from "node:fs";

import type { Page } from "@playwright/test";

import { seriousViolations } from "./axe.ts";
import { Workbench, expect, test } from "./workbench.ts";

const MINE = "package Mine;";
const FROZEN = readFileSync("core/report/tests/work/v1.json", "utf8");

const saving = (page: Page) => page.getByRole("status", { name: "Saving" });
const openFilesMenu = (page: Page) => page.locator("summary", { hasText: "Files" }).click();
const isGuarded = (page: Page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** The texts of each saved work, in order. */
function stored(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const records = Object.entries(localStorage).filter(([key]) => key.startsWith("assay.work."));
    const texts = records.map(([, json]) => JSON.parse(json).files.map((file: { text: string }) => file.text).join("+"));
    return texts.toSorted();
  });
}

async function newTab(page: Page, url = page.url()): Promise<Workbench> {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return new Workbench(tab);
}

test("an untouched example is not saved, and the last keystroke before a reload is", async ({ bench, page }) => {
  await page.reload();
  await bench.settled();
  expect(await stored(page)).toEqual([]);

  await bench.write(MINE);
  await bench.button("New file").click();
  await bench.editor.pressSequentially("// x");
  await page.reload();
  await expect(bench.editor).toHaveText("// x");
  await expect(saving(page)).toHaveText("Saved in this browser");
  await bench.button("door.sysml edited").click();
  await expect(bench.editor).toHaveText(MINE);
  expect(await stored(page)).toEqual([`${MINE}+// x`]);
  expect(await isGuarded(page)).toBe(false);
});

test("work of format 1 opens, and what cannot be read is left alone", async ({ bench, page }) => {
  const later = '{"format":2}';
  await page.evaluate((items) => Object.assign(localStorage, items), { "assay.work.a": FROZEN, "assay.work.b": later });
  await page.reload();
  await expect(bench.button("é/use.sysml edited")).toHaveAttribute("aria-current", "true");
  await expect(bench.editor).toHaveText("part box : Parts::Box; // 🚀");
  await openFilesMenu(page);
  await expect(page.getByText("cannot read 1 saved model")).toBeVisible();
  expect(await page.evaluate(() => localStorage["assay.work.b"])).toBe(later);
});

test("edits come back after a file of their name, an example, a link, or closing them", async ({ bench, page }) => {
  const link = await bench.share();
  await bench.write(MINE);
  for (const displace of [
    () => bench.drop("door.sysml", "package Theirs;"),
    () => bench.openExample("Lost update"),
    () => page.goto(link),
    () => bench.button("Close door.sysml").click(),
  ]) {
    await displace();
    await expect(page.getByText("Your edits to door.sysml are set aside, and kept under Files")).toBeVisible();
    await expect.poll(() => stored(page)).toContain(MINE);
    await bench.button("Bring back").click();
    await expect(bench.button("door.sysml edited")).toHaveAttribute("aria-current", "true");
    await expect(bench.editor).toHaveText(MINE);
    expect(await stored(page)).toEqual([MINE]);
  }
});

test("editing a link in a new tab leaves earlier work in the menu, where it can be deleted", async ({ bench, page }) => {
  const link = await bench.share();
  await bench.write(MINE);
  await expect.poll(() => stored(page)).toEqual([MINE]);
  const other = await newTab(page, link);
  await page.close();
  await expect(other.linkClaim).toContainText("Confirmed");
  await other.write("package Other;");

  await openFilesMenu(other.page);
  expect(await seriousViolations(other.page)).toEqual([]);
  await other.button(/^door\.sysml .*\d:\d\d/).click();
  await expect(other.editor).toHaveText(MINE);
  expect(await stored(other.page)).toEqual([MINE, "package Other;"]);

  await openFilesMenu(other.page);
  await other.button("Delete door.sysml").click();
  expect(await stored(other.page)).toHaveLength(2);
  await other.button("Delete for good").click();
  expect(await stored(other.page)).toEqual([MINE]);
});

test("two tabs on the same work each keep their own text", async ({ bench, page }) => {
  await bench.write(MINE);
  await expect.poll(() => stored(page)).toEqual([MINE]);
  const other = await newTab(page);
  await expect(other.editor).toHaveText(MINE);

  await other.write("package Second;");
  await expect.poll(() => stored(page)).toEqual([MINE, "package Second;"]);
  await bench.write("package First;");
  await Promise.all([page.reload(), other.page.reload()]);
  await expect(bench.editor).toHaveText("package First;");
  await expect(other.editor).toHaveText("package Second;");
  expect(await stored(page)).toEqual(["package First;", "package Second;"]);
});

test("a full store is reported until there is room again", async ({ bench, page }) => {
  await page.evaluate(() => {
    for (let [size, count] = [1 << 20, 0]; size > 0; count++) {
      try {
        localStorage.setItem(`filler ${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await bench.write(MINE);
  await expect(bench.alert).toContainText("Your work is not saved. This browser's store is full");
  expect(await isGuarded(page)).toBe(true);
  expect(await seriousViolations(page)).toEqual([]);

  await page.evaluate(() => localStorage.clear());
  await bench.editor.press("Space");
  await expect(saving(page)).toHaveText("Saved in this browser");
  await expect(bench.alert).toBeEmpty();
});

test("a blocked store is reported, and edits that are set aside still come back", async ({ bench, page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied for this document.", "SecurityError");
        },
      });
    }
  });
  await page.reload();
  await bench.settled();
  await expect(bench.alert).toBeEmpty();
  await bench.write(MINE);
  await expect(bench.alert).toContainText("Your work is not saved. This browser blocks");
  await bench.openExample("Lost update");
  await expect(page.getByText("for as long as this tab is open")).toBeVisible();
  expect(await isGuarded(page)).toBe(true);
  await bench.button("Bring back").click();
  await expect(bench.editor).toHaveText(MINE);
});
