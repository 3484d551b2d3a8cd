import { readdirSync } from "node:fs";

import { QuestionForm } from "./question-form.ts";
import { expect, test } from "./workbench.ts";

/** Each lesson in the menu's order, with words of the answer that it opens on. */
const LESSONS = {
  "Lift door": /shutWhileMoving.* is false/,
  "Failsafe trap": /no way from there/,
  "Off by one": /threeTries.* is false/,
  "Lost update": /3 outcomes/,
  Deadlock: /1 deadlock/,
  "Join or merge": /deadlocks/,
  Starvation: /for ever/,
  "Satellite modes": /noImagingInEclipse.* is false/,
  "Command link": /atMostOnce.* is false/,
  "Drone budget": /longEnough.* is false/,
  "Unit slip": /enoughFuel.* is false/,
  "Variant clash": /enoughCurrent.* is false/,
  "Vacuous requirement": /assumptions are never true/,
  "Sample or proof": /noLoss.* is true/,
  "Beyond the bound": /as far as the search went/,
  "Inherited clause": /3 contracts/,
  "Conflicting requirements": /cannot hold together/,
  "Power budget": /is not discharged/,
  "Refined machine": /has no matching step/,
  "Unused input": /declaration and structure disagree/,
  "Single point of failure": /2 minimal cut sets/,
  "Level crossing": /roadClosed.* is false/,
};

test("each lesson opens on the answer that it is about", async ({ bench, page }) => {
  const titles = Object.keys(LESSONS);
  await expect(page.locator(".examples-menu button > :first-child")).toHaveText(titles);
  expect(readdirSync(new URL("../static/examples", import.meta.url))).toHaveLength(titles.length);
  for (const [title, words] of Object.entries(LESSONS)) {
    await bench.openExample(title);
    await expect(bench.headline, title).toContainText(words);
    await expect(bench.problems, title).toBeHidden();
  }
});

test("the faults that do not show at once are found as their lessons say", async ({ bench, page }) => {
  await bench.openExample("Beyond the bound");
  await bench.select("fitsDisplay");
  await bench.button("Search further").click();
  await expect(bench.headline).toContainText(/fitsDisplay.* is false/);

  await bench.openExample("Sample or proof");
  await expect(bench.headline).toContainText("noLoss");
  const form = await QuestionForm.open(page, { Question: "holds", Free: "weight" });
  await form.askAndClose();
  await expect(bench.headline).toContainText(/noLoss.* is false/);
});

test("on a phone, the keyboard reaches the last lesson, which opens as a project", async ({ bench, page }) => {
  await page.setViewportSize({ width: 380, height: 740 });
  await page.getByText("Examples").press("Enter");
  for (const _ of Object.keys(LESSONS)) await page.keyboard.press("Tab");
  const last = page.getByRole("list", { name: "A whole system" }).getByRole("button");
  await expect(last).toBeFocused();
  await expect(last).toBeInViewport({ ratio: 0.9 });
  await page.keyboard.press("Enter");
  await expect(page.getByRole("navigation", { name: "Files" }).getByRole("listitem")).toHaveCount(5);
  await expect(bench.editor).toContainText("A road crosses");
});
