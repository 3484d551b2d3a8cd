// What an earlier version of the command line wrote, opened in the page.

import { readFileSync } from "node:fs";

import { QuestionForm } from "./question-form.ts";
import { expect, test } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

const path = (name: string) => `core/cli/tests/frozen/${name}`;
const frozen = (name: string) => readFileSync(path(name), "utf8");

async function expectConfirmedLamp(bench: Workbench): Promise<void> {
  await expect(bench.linkClaim).toContainText(/claims: violated \(witnessed\)\. Confirmed.*its witness replays/);
  await expect(bench.button("lamp.sysml")).toBeVisible();
  expect(await bench.editor.locator(".cm-line").allTextContents()).toEqual(frozen("lamp.sysml").split("\n"));
}

test("a link of format 1 is confirmed", async ({ visit, site }) => {
  await expectConfirmedLamp(await visit(`${site}#${frozen("v1.link.txt").trim()}`));
});

test("a link file of format 1 is confirmed", async ({ bench }) => {
  await bench.drop("v1.assay", frozen("v1.assay"));
  await expectConfirmedLamp(bench);
});

test("a witness of format 1 replays with no difference", async ({ bench, page }) => {
  await bench.open("lamp.sysml", frozen("lamp.sysml"));
  const form = await QuestionForm.open(page, { Question: "run", Subject: "", Schedule: "replay" });
  await form.form.getByLabel("Witness", { exact: true }).setInputFiles(path("v1.witness.json"));
  await expect(form.form.getByRole("status")).toContainText("4 steps of Lamp::Switch");
  await form.askAndClose();
  await expect(bench.question("Does the saved run replay")).toContainText("violated");
  await expect(bench.section("Replay").locator("tbody tr").last()).toContainText("presses = 2");
  await expect(bench.section("Replay").locator(".flag")).toHaveCount(0);
});

test("evidence of format 1 is current, until its fact changes", async ({ bench, page }) => {
  await bench.open("lamp.sysml", frozen("lamp.sysml"));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), bench.button("Check evidence…").click()]);
  await chooser.setFiles(path("v1.evidence.json"));
  const evidence = page.getByRole("region", { name: "Evidence" });
  await expect(evidence).toContainText("current");
  await bench.write(frozen("lamp.sysml").replace("40", "45"));
  await expect(evidence).toContainText("watts was 40, and is now 45");
});
