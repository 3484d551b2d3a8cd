// Contracts, refinement, signatures and fault trees.

import { saved } from "./downloads.ts";
import { inspect } from "./inspection.ts";
import { QuestionForm } from "./question-form.ts";
import { expect, test } from "./workbench.ts";

test("an inherited clause shows its origin, in the list and where it is false", async ({ bench, page }) => {
  await bench.openExample("Inherited clause");
  await expect(bench.section("Contracts")).toContainText("2 guarantees: 1 declared, 1 inherited from LightVan");
  await inspect(page, "contracts");
  await bench.select("forTown");
  await expect(bench.section("What is false")).toContainText("inherited from LightVan");
});

test("a conflict names only what takes part in it", async ({ bench, page }) => {
  await bench.openExample("Conflicting requirements");
  await expect(bench.section("Conflict").getByRole("listitem")).toHaveText([/^tenHours/, /^bright/, /^small/]);
  await inspect(page, "consistency");
});

test("a refinement's witness travels in a link, and its contracts have a fault tree", async ({ bench, page, visit }) => {
  await bench.openExample("Power budget");
  await expect(bench.section("What is false")).toContainText("m.voltage >= 20 [V]");
  await expect(bench.section("What was weighed")).toContainText("assumptions to discharge");
  await inspect(page, "refinement");
  const other = await visit(await bench.share());
  await other.linkClaim.getByRole("button", { name: "Run the link's search" }).click();
  await expect(other.linkClaim).toContainText(/confirmed/i);
  await expect(other.headline).toContainText("is not discharged");

  const form = await QuestionForm.open(other.page, { Question: "fault-tree", Subject: "", "Highest order": "1" });
  await form.askAndClose();
  await expect(other.section("Fault tree").getByRole("img")).toContainText("no failure is needed");
  await expect(other.section("Findings")).toContainText("battery.voltage");
});

test("a simulation gives the pair that broke it, and then its relation", async ({ bench, page }) => {
  await bench.openExample("Refined machine");
  await expect(bench.section("Simulation").getByRole("cell")).toHaveText(["warming", "idle"]);
  await expect(bench.section("Witness")).toContainText("warming → cutting");
  await inspect(page, "unmatched");
  const form = await QuestionForm.open(page, { Question: "refine", Subject: "Cutter::Outline", Parent: "Cutter::Detailed" });
  await form.askAndClose();
  await expect(bench.headline).toContainText("no matching step");
  await bench.open("same.sysml", `package Same {
    state def A { entry; then a; state a; state b; transition first a then b; }
    state def B :> A;
  }`);
  await bench.question("against A").click();
  await expect(bench.section("Simulation").getByRole("cell")).toHaveText(["a", "a", "b", "b"]);
});

test("the ports are listed with what each output depends on", async ({ bench, page }) => {
  await bench.openExample("Unused input");
  await expect(bench.section("Ports").getByRole("row", { name: "thermostat.demand" })).toContainText("measured");
  await expect(bench.section("Findings")).toContainText("thermostat.wanted influences no out port");
  await inspect(page, "signature");
});

test("a fault tree is drawn and saved, and a cut set's run opens in the stepper", async ({ bench, page }) => {
  await bench.openExample("Single point of failure");
  const tree = bench.section("Fault tree");
  await expect(tree.locator(".name")).toHaveText([/overheated/, "OR", "fuseBlows", "AND", "mainPumpFails", "sparePumpFails"]);
  await inspect(page, "fault-tree");
  expect((await saved(tree.getByRole("button", { name: "Save SVG" }))).text).toContain("sparePumpFails");

  const form = await QuestionForm.open(page, { Question: "fault-tree", "Highest order": "1" });
  await form.askAndClose();
  await expect(bench.headline).toContainText("higher orders were not explored");
  await bench.button("Go on to order 2").click();
  await expect(bench.headline).toContainText("2 minimal cut sets");
  await bench.button("Step through it").click();
  await expect(page.getByRole("region", { name: "Stepper" })).toContainText("fuseBlows occurs");
  await inspect(page, "cut-set-stepped");
});
