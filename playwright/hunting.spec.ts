import type { Locator } from "@playwright/test";

import { FILE, reportInPage, reportOfCli, withoutCost } from "./console.ts";
import { saved } from "./downloads.ts";
import { inspect } from "./inspection.ts";
import { fromCorpus } from "./models.ts";
import { expect, test } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

const KIT = `package Kit {
    private import ScalarValues::*;
    part def Winch {
        attribute load : Real = 2;
        attribute gear : Real = 3;
        assert constraint pulls { sin(load / 10) * gear < 2 }
    }
    part def Cell { attribute volts : Real; }
    variation part def Choice :> Cell {
        variant part small : Cell { attribute :>> volts = 1.5; }
        variant part medium : Cell { attribute :>> volts = 3; }
        variant part large : Cell { attribute :>> volts = 9; }
    }
    part def Torch {
        part a : Choice; part b : Choice; part c : Choice; part d : Choice;
        assert constraint safe { a.volts + b.volts + c.volts + d.volts < 30 }
    }
    state def Tally {
        attribute n : Integer := 0;
        assert constraint few { n < 40 }
        entry; then counting; state counting;
        transition first counting accept down do assign n := n - 2 then counting;
        transition first counting accept up do assign n := n + 1 then counting;
    }
}`;

async function openFinder(bench: Workbench, subject: string): Promise<Locator> {
  await bench.button("Find violations…").click();
  const form = bench.page.getByRole("form", { name: "Find violations" });
  await form.getByRole("combobox", { name: "Subject" }).selectOption(subject);
  return form;
}

test("freeing the payload gives the simple catch, the exact edges and a scoreboard", async ({ bench, page }) => {
  await bench.open("drone.sysml", fromCorpus("longeron/drone.sysml"));
  const form = await openFinder(bench, "Drone::QuadCopter");
  await expect(form.getByRole("checkbox", { name: "totalMass" })).toHaveCount(0);
  await form.getByRole("checkbox", { name: "payloadMass 0.2" }).check();
  await inspect(page, "hunting-picker");
  await bench.button("Find").click();

  const range = bench.section("Ranges").getByRole("group", { name: "payloadMass" });
  const track = (name: string) => range.getByRole("group", { name });
  await expect(track("takeoffMassLimit")).toContainText("Fails above exactly 23/50 (≈ 0.46)");
  await expect(track("canHover")).toContainText("Fails at and above exactly 7166/2725 (≈ 2.629724771)");
  await expect(track("FlightEnvelope")).toContainText("Sampled: -1.04 (solver)");
  await expect(track("takeoffMassLimit").getByRole("img")).toHaveAccessibleName(/^holds from -1000000 to 0.46, fails from 0.46/);

  const board = bench.section("Scoreboard");
  await expect(board.getByRole("listitem")).toHaveText(["takeoffMassLimit fails", "canHover holds", "FlightEnvelope fails"]);
  await board.getByRole("button", { name: "payloadMass = 3" }).click();
  await expect(board.getByRole("listitem").nth(1)).toHaveText("canHover fails");
  await board.evaluate((it) => it.scrollIntoView());
  await inspect(page, "hunting-ranges");

  await bench.button("7 parts").click();
  await bench.button("SysML text").click();
  await expect(bench.section("Individual")).toContainText("caught.rotors#(4) : Rotor");
  await bench.section("Individual").evaluate((it) => it.scrollIntoView());
  await inspect(page, "hunting-individual");
  const file = await saved(bench.button("Save as SysML"));
  await bench.open(file.name, file.text);
  await expect(bench.questions.filter({ hasText: /canHover.*Catch::caught/ })).toContainText("violated");
});

test("mixes are filtered by variant and by what they break, and a row repaints the scoreboard", async ({ bench, page }) => {
  await bench.open("catalog.sysml", fromCorpus("longeron/drone_catalog.sysml"));
  await bench.questions.filter({ hasText: /enduranceReq.*TradeQuad/ }).click();
  const mixes = bench.section("Mixes");
  await expect(mixes).toContainText("It fails in 12 of 54 mixes, and 8 of them break nothing.");
  await bench.section("Scoreboard").evaluate((it) => it.scrollIntoView());
  await inspect(page, "hunting-mixes");

  await mixes.getByRole("combobox", { name: "Breaks" }).selectOption("nothing");
  await expect(mixes.getByRole("status")).toHaveText("8 of 54 mixes");
  await mixes.getByRole("combobox", { name: "esc" }).selectOption("esc20");
  await expect(mixes.getByRole("status")).toHaveText("3 of 54 mixes");
  await mixes.getByRole("button", { name: "nothing" }).first().click();
  await expect(bench.section("Scoreboard").getByRole("listitem").filter({ hasText: "holds" })).toHaveCount(8);
  expect((await saved(bench.button("Save these as CSV"))).text.trim().split("\n")).toHaveLength(4);

  const form = await openFinder(bench, "DroneCatalog::TradeQuad");
  await form.getByRole("combobox", { name: "Mixes" }).selectOption("2");
  await bench.button("Find").click();
  await expect(mixes).toContainText("of the 9 rows of a 2-way array; recall is 5 of 5", { timeout: 60_000 });
});

test("a machine is hunted against a requirement of the user's choice", async ({ bench, page }) => {
  await bench.open("sortie.sysml", fromCorpus("longeron/sortie_excerpt.sysml"));
  const form = await openFinder(bench, "Drone::SortieStates");
  await form.getByRole("textbox", { name: "Seed" }).fill("many");
  await bench.button("Find").click();
  await expect(form.getByRole("alert")).toContainText("Seed takes a whole number");
  await form.getByRole("textbox", { name: "Seed" }).fill("7");
  await form.getByRole("textbox", { name: "Check" }).fill("SafeSortie");
  await bench.button("Find").click();
  await expect(bench.section("Scoreboard").getByRole("button")).toHaveText("launch, goAround, goAround, goAround");
  await expect(bench.section("Scoreboard").getByRole("listitem")).toHaveText("SafeSortie fails");
  await inspect(page, "hunting-sequence");
});

test("a seed gives the same report on one worker, on four and on the command line", async ({ visit, site }) => {
  const [one, four] = [await visit(`${site}?jobs=1`), await visit(`${site}?jobs=4`)];
  for (const bench of [one, four]) {
    await bench.settled();
    await bench.open(FILE, KIT);
  }
  for (const question of ["Winch --engine hunt --free load --free gear", "Torch --t 2", "Tally --engine sequences"]) {
    const line = `holds --seed 5 --subject Kit::${question}`;
    const alone = withoutCost(await reportInPage(one, line));
    expect(alone, line).toMatchObject({ answers: [{ claim: "violated" }] });
    expect(withoutCost(await reportInPage(four, line)), line).toEqual(alone);
    expect(withoutCost(reportOfCli(KIT, line)), line).toEqual(alone);
  }
});
