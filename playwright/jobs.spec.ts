import { readFileSync } from "node:fs";

import { root } from "../web/tooling/shell.js";
import { FILE, reportInPage, reportOfCli, type, withoutCost } from "./console.ts";
import { SLOW } from "./models.ts";
import { expect, test } from "./workbench.ts";

/** A row takes long enough for a sweep to be cut into batches. Some rows fail, and the others go through `libm`. */
const DRAIN = `package Drain {
    private import ScalarValues::*;
    calc def Hours {
        in load : Integer;
        in charge : Integer;
        attribute left : Integer := 2000 * charge;
        attribute turns : Integer := 0;
        while left > 0 { assign left := left - 9 - load; assign turns := turns + 1; }
        return : Real = turns ** 0.7 / (load - 7);
    }
}
`;

/** It has 168,168,000 runs, which keep `explore` busy, and few states, which `check` soon visits. */
const RACE = `package Race {
    private import ScalarValues::*;
    action def Wide {
        attribute x : Integer := 0;
        first start; then fork split;
        ${[1, 2, 3, 4, 5].map((it) => `first split then a${it}; first a${it} then b${it}; first b${it} then c${it}; first c${it} then meet;`).join("\n")}
        ${[1, 2, 3, 4, 5].flatMap((it) => ["a", "b", "c"].map((step) => `action ${step}${it} { assign x := x + 1; }`)).join("\n")}
        join meet; then done;
    }
}
`;

test("one worker, four workers and the command line give the same report", async ({ visit, site }) => {
  const text = readFileSync(`${root}/static/examples/lost_update.sysml`, "utf8") + DRAIN + RACE;
  const [one, four] = [await visit(`${site}?jobs=1`), await visit(`${site}?jobs=4`)];
  for (const bench of [one, four]) await bench.open(FILE, text);
  for (const line of [
    "outcomes --subject Race::Wide --engine explore --runs 200000",
    "sweep --subject Drain::Hours --range load=1..40 --range charge=1..50",
    "outcomes --subject TicketOffice::SellTwo --engine all",
    "verify --runs 1000",
  ]) {
    const [alone, shared] = [await reportInPage(one, line), await reportInPage(four, line)];
    expect(alone.cost.workers, line).toBe(1);
    expect(shared.cost.workers, line).toBeGreaterThan(1);
    expect(alone.answers[0].claim, line).not.toBe("none");
    expect(withoutCost(shared), line).toEqual(withoutCost(alone));
    expect(withoutCost(alone), line).toEqual(withoutCost(reportOfCli(text, line)));
  }
});

test("the workers at work are shown, and Stop keeps the engine that has finished", async ({ bench }) => {
  await bench.open(FILE, RACE);
  await type(bench, "outcomes --engine all --jobs 3 --runs 4000000000 --states 4000000000");
  const plan = bench.section("Engine plan").getByRole("listitem");
  await expect(plan.filter({ hasText: /^check/ })).toContainText("answered");
  await bench.page.getByText("at work").click();
  const workers = bench.page.getByRole("list", { name: "Workers at work" }).getByRole("listitem");
  // One of them is the solver's for as long as it searches, which depends on the browser's speed.
  await expect(workers).toHaveText(Array(3).fill(/^Wide (explore the runs after a prefix|smt searching)$/));
  await expect(workers.filter({ hasText: "explore" }).nth(1)).toBeVisible();

  await bench.button("Stop").click();
  await expect(plan.filter({ hasText: /^explore/ })).toContainText(/cancelled.*stopped after [\d,]+ runs/);
  await expect(plan.filter({ hasText: /^check/ })).toContainText("proved");
  await expect(bench.section("Outcomes")).toContainText("15");
  await expect(workers).toHaveText(["idle", "idle", "idle"]);
});

test("the number of workers can be changed, and each is used again", async ({ bench, page }) => {
  const count = page.getByRole("combobox", { name: "Workers" });
  await count.selectOption("1");
  await expect(page).toHaveURL(/\?jobs=1$/);
  const names = () => page.evaluate(() => [...window.liveWorkers.values()].filter((it) => it.startsWith("runner")));
  const before = await names();
  expect(before).toHaveLength(1);
  await bench.open("drain.sysml", DRAIN + RACE);
  expect(await names()).toEqual(before);

  await bench.write(SLOW + SLOW.replace("Slow", "Slower"));
  await count.selectOption("3");
  await expect(page.getByText("3 at work")).toBeVisible();
});

test("a number of workers that makes no sense is explained", async ({ visit, site }) => {
  const bench = await visit(`${site}?jobs=0`);
  await expect(bench.alert).toContainText("must be a number from 1 to 16");
  await bench.settled();
});
