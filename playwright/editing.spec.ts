import type { Locator, Page } from "@playwright/test";

import { seriousViolations } from "./axe.ts";
import { lamp } from "./models.ts";
import { expect, test } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

const PARTS = `package Parts {
    private import ISQ::*;
    private import SI::*;
    part def Box {
        attribute lid : MassValue = 450 [g];
        attribute total : MassValue = lid + 50 [g] { doc /* With <img src=x> inside. */ }
    }
}`;
const USE = `package Use {
    part crate : Parts::Box;
    attribute load = crate.total;
}`;

async function openBoth(bench: Workbench): Promise<void> {
  await bench.open("parts.sysml", PARTS);
  await bench.open("use.sysml", USE);
  await turnToText(bench);
}

/** Completion and descriptions are fetched then. */
async function turnToText({ editor, page }: Workbench): Promise<void> {
  await editor.focus();
  await page.locator("[data-assisted]").waitFor();
}

/** The middle of the last `word` in the editor. */
function pointAt({ editor }: Workbench, word: string): Promise<[number, number]> {
  return editor.evaluate((content, sought): [number, number] => {
    const [texts, range] = [document.createTreeWalker(content, NodeFilter.SHOW_TEXT), document.createRange()];
    while (texts.nextNode()) {
      const at = texts.currentNode.textContent?.lastIndexOf(sought) ?? -1;
      if (at < 0) continue;
      range.setStart(texts.currentNode, at);
      range.setEnd(texts.currentNode, at + sought.length);
    }
    const { x, y, width, height } = range.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }, word);
}

const text = (editor: Locator) => editor.locator(".cm-line").allTextContents().then((lines) => lines.join("\n"));
const chosen = (page: Page) => page.getByRole("option", { selected: true }).and(page.locator("li"));

/** The list ignores Enter for a moment after it opens, as that was meant for the text. */
async function accept(page: Page, offer: string): Promise<void> {
  await expect(chosen(page)).toContainText(offer);
  await chosen(page).click();
}

test("a hover gives a name's type, value, unit and doc, and leads to another file", async ({ bench, page }) => {
  await openBoth(bench);
  await page.mouse.move(...(await pointAt(bench, "total")));
  const card = page.locator(".description");
  await expect(card).toContainText(/attribute total : MassValue.*Value500 \[g\]Measuresmass \[kg\].*In Parts::Box/);
  await expect(card).toContainText("With <img src=x> inside.");
  expect(await seriousViolations(page)).toEqual([]);

  await card.getByRole("button", { name: "parts.sysml:6" }).click();
  await expect(bench.button("parts.sysml")).toHaveAttribute("aria-current", "true");
  await expect(page.locator(".code-spotlight")).toHaveText("total");
});

test("the keyboard describes a name and goes to its definition, and so does a click", async ({ bench, page }) => {
  await openBoth(bench);
  await page.mouse.click(...(await pointAt(bench, "Box")));
  await page.mouse.move(0, 0);
  await page.keyboard.press("ControlOrMeta+i");
  await expect(page.locator(".description")).toContainText("part def Box");
  await page.keyboard.press("F12");
  await expect(page.locator(".code-spotlight")).toHaveText("Box");

  await page.keyboard.down("ControlOrMeta");
  await page.mouse.click(...(await pointAt(bench, "MassValue")));
  await page.keyboard.up("ControlOrMeta");
  await expect(page.locator(".description")).toContainText(/attribute def MassValue.*Standard library/);
});

test("completion follows a chain, indents, and brings a missing import", async ({ bench, page }) => {
  await openBoth(bench);
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("\nattribute top = crate.");
  await expect(page.locator(".cm-tooltip-autocomplete li")).toHaveText([/^lid/, /^total/]);
  await accept(page, "lid");
  await page.keyboard.type(";\npart p {\nattribute n : Inte");
  await accept(page, "Integer");
  await page.keyboard.type(";\n}");
  const added = "    attribute top = crate.lid;\n    part p {\n        attribute n : Integer;\n    }\n}";
  expect(await text(bench.editor)).toBe(USE.replace("{", "{\n    private import ScalarValues::*;").replace(/}$/, added));
  await bench.settled();
  await expect(bench.problems).not.toContainText("use.sysml");
});

test("the outline shows the file's tree, and finds a name in any file", async ({ bench, page }) => {
  await openBoth(bench);
  await page.getByText("Outline").click();
  const items = page.getByRole("list", { name: "Outline" }).getByRole("button");
  await expect(items).toHaveText(["package Use 1", "part crate 2", "attribute load 3"]);
  expect(await seriousViolations(page)).toEqual([]);
  await page.keyboard.type("LID");
  await expect(items).toHaveText(["attribute lid parts.sysml:5"]);
  await page.keyboard.press("Enter");
  await expect(page.locator(".code-spotlight")).toHaveText("lid");
  await expect(bench.editor).toBeFocused();
  await expect(items).toHaveCount(0);
});

test("a lenient spelling is fixed from the list, its underline or the keyboard, each as one edit", async ({ bench, page }) => {
  const standard = lamp(3, 9).replace(/^\s*private import ScalarValues::\*;\n/m, "").replace("{", "{\n    import SI::*;");
  const lenient = standard.replace(/}\s*$/, "    part p;;\n}");
  await bench.write(lenient);
  await bench.button("Add private import ScalarValues::*;").click();
  await expect(bench.editor).toContainText("private import ScalarValues::*;");
  await page.keyboard.press("ControlOrMeta+z");
  expect(await text(bench.editor)).toBe(lenient);

  await expect(bench.button("Delete it")).toBeEnabled();
  await bench.problems.getByRole("button", { name: "ends nothing" }).click();
  await page.keyboard.press("ControlOrMeta+.");
  await expect(bench.editor).not.toContainText(";;");

  await expect(bench.button("Delete it")).toBeHidden();
  await expect(bench.button("Write private import")).toBeEnabled();
  await page.mouse.move(...(await pointAt(bench, "import")));
  await page.locator(".cm-diagnosticAction").click();
  await expect(bench.editor).toContainText("private import SI::*;");
});

test("all of a file's spellings are fixed at once, and a guess is left to the user", async ({ bench }) => {
  await bench.write("package P { attribute a : Real;; attribute b : Integer; attribute c : Raal; }");
  await bench.button("Fix 3 spellings in this file").click();
  await expect(bench.editor).toHaveText(
    "package P { private import ScalarValues::*; attribute a : Real; attribute b : Integer; attribute c : Raal; }",
  );
  await expect(bench.problems.getByRole("heading")).toHaveText("1 error");
});

test("the gutter marks each verdict on its line, and selects it", async ({ bench, page }) => {
  await bench.open("lamp.sysml", lamp(3, 3));
  const mark = page.locator(".verdict-gutter").getByTitle("few:");
  await expect(mark).toHaveAttribute("title", "few: violated");
  const [, lineMiddle] = await pointAt(bench, "few");
  const box = await mark.boundingBox();
  expect(Math.abs(box!.y + box!.height / 2 - lineMiddle)).toBeLessThan(5);

  await page.locator(".verdict-gutter").getByTitle("Can it get stuck?").click();
  await expect(bench.question("Can it get stuck?")).toHaveAttribute("aria-current", "true");
  await bench.write(lamp(3, 9));
  await expect(mark).toHaveAttribute("title", "few: holds");
});

test("an answer for older text is marked as out of date", async ({ bench, page }) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await bench.editor.press("Space");
  await expect(bench.answer).toContainText(/out of date/i);
  await expect(page.locator(".out-of-date-verdicts")).toBeVisible();
  await page.clock.resume();
  await expect(page.locator(".out-of-date-verdicts")).toBeHidden();
  await expect(bench.answer).not.toContainText(/out of date/i);
});
