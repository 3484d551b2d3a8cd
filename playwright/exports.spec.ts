import type { Page } from "@playwright/test";

import { seriousViolations } from "./axe.ts";
import { saved } from "./downloads.ts";
import { expect, test } from "./workbench.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

const LATCH = `package Latch {
  attribute def Push;
  state def Modes {
    entry; then free;
    state free;
    state '${MARKUP}';
    state rattling;
    transition first free accept Push then '${MARKUP}';
    transition first '${MARKUP}' accept Push then rattling;
    transition first rattling accept Push then '${MARKUP}';
  }
}`;

async function exported(page: Page, file: string): Promise<string> {
  await page.locator("summary", { hasText: "Export" }).click();
  const { name, text } = await saved(page.getByRole("button", { name: file }));
  expect(name).toBe(file);
  return text;
}

test("the answers on show are exported in each format, and a name stays text", async ({ bench, page }) => {
  await bench.open("latch.sysml", LATCH);

  const [answer] = JSON.parse(await exported(page, "report.json")).answers;
  expect([answer.question.subject, answer.findings[0].code]).toEqual(["Latch::Modes", "trap"]);
  expect(await exported(page, "diagram.dot")).toContain("\\n(trap)");
  const { states } = JSON.parse(await exported(page, "witness.itf.json"));
  expect(states.at(-1)["(states)"]["#set"].join()).toContain(MARKUP);

  const report = await page.context().browser()!.newContext();
  const reader = await report.newPage();
  // Without its policy, which would hide markup that got through, and stop axe.
  await reader.setContent((await exported(page, "report.html")).replace(/<meta http-equiv[^>]*>/, ""));
  await expect(reader.locator("article")).toContainText(MARKUP);
  await expect(reader.locator("img, script")).toHaveCount(0);
  expect(await seriousViolations(reader)).toEqual([]);
  await report.close();
});
