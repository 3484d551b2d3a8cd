import { family } from "../web/tooling/families.js";
import { SLOW } from "./models.ts";
import { linkTo, reportInPage, reportOfCli, withoutCost } from "./reports.ts";
import type { Asked } from "./reports.ts";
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
  const [race, lost] = [family("independent 3 5"), family("lost_update 3")];
  const ranges = [["load", "1..40"], ["charge", "1..50"]];
  const quick = "--runs 2000 --states 50000 --depth 5000 --steps 1000000 --memory 128 --listed 50 --solver-timeout 0";
  const cases: [string, Asked | undefined, string][] = [
    [race.text, { question: { kind: "outcomes", subject: race.subject }, engine: "explore", budget: { runs: 500_000 } }, "outcomes --engine explore --runs 500000"],
    [
      DRAIN,
      { question: { kind: "sweep", subject: "Drain::Hours", options: { ranges } } },
      "sweep --subject Drain::Hours --range load=1..40 --range charge=1..50",
    ],
    [lost.text, { question: { kind: "outcomes", subject: lost.subject }, engine: "all" }, "outcomes --engine all"],
    [lost.text + DRAIN + RACE, undefined, `verify ${quick}`],
  ];
  const [one, four] = [await visit(`${site}?jobs=1`), await visit(`${site}?jobs=4`)];
  for (const [text, asked, command] of cases) {
    const [alone, shared] = [await reportInPage(one, text, asked), await reportInPage(four, text, asked)];
    expect(alone.cost.workers, command).toBe(1);
    expect(shared.cost.workers, command).toBeGreaterThan(1);
    expect(alone.answers[0].claim, command).not.toBe("none");
    expect(withoutCost(shared), command).toEqual(withoutCost(alone));
    expect(withoutCost(alone), command).toEqual(withoutCost(reportOfCli(text, command.split(" "))));
  }
});

test("the workers at work are shown, and Stop keeps the engine that has finished", async ({ visit, site }) => {
  const budget = { runs: 4e9, states: 4e9, solver_timeout_ms: 0 };
  const question = { kind: "outcomes", subject: "Race::Wide" };
  const bench = await visit(`${site}?jobs=3${linkTo(RACE, { question, engine: "all", budget })}`);
  const plan = bench.section("Engine plan").getByRole("listitem");
  await expect(plan.filter({ hasText: /^check/ })).toContainText("answered");
  await bench.page.getByText("3 at work").click();
  const workers = bench.page.getByRole("list", { name: "Workers at work" }).getByRole("listitem");
  await expect(workers).toHaveText([/Wide explore/, /Wide explore/, /Wide explore/]);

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
