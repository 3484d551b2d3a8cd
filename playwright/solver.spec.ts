// Z3 in the page: how it is fetched, that it answers as the command line's does, and how it is stopped.

import type { Page } from "@playwright/test";

import { FILE, reportInPage, reportOfCli, type } from "./console.ts";
import type { Report } from "./console.ts";
import { expect, test } from "./workbench.ts";

const SUMS = `package Sums {
    private import ScalarValues::*;
    part def Cart {
        attribute load : Real = 2;
        attribute wheels : Integer = 4;
        attribute pressure : Real = load / 4;
        assert constraint firm { pressure <= 10 / 3 }
        assert constraint laden { load > 0 }
        assert constraint paired { wheels % 2 == 0 }
    }
    part def Clash {
        attribute x : Real;
        assert constraint high { x > 2 }
        assert constraint low { x < 1 }
        assert constraint idle { x < 9 }
    }
    part def Square {
        attribute side : Real = 1;
        assert constraint area { side * side >= 2 * side - 1 }
    }
    part def Kit {
        variation attribute size : Integer { variant attribute small = 1; variant attribute large = 5; }
        assert constraint roomy { size > 2 }
    }
    action def Magic {
        in n : Integer;
        attribute y : Integer := 0;
        assert constraint notMagic { y != 2471 }
        first start; then action { assign y := 2 * n + 1; } then done;
    }
    item def Tick;
    state def Counter {
        attribute count : Integer := 0;
        assert constraint natural { count >= 0 }
        entry; then counting;
        state counting;
        transition first counting accept Tick do assign count := count + 1 then counting;
    }
    action def Race {
        attribute x : Integer := 1;
        assert constraint positive { x > 0 }
        first start; then fork split;
        first split then double; first split then bump;
        action double { assign x := 2 * x; }
        action bump { assign x := x + 1; }
        first double then meet; first bump then meet;
        join meet; then done;
    }
}
`;

const PIGEONS = Array.from({ length: 18 }, (_, index) => `p${index}`);
const ASTRAY = PIGEONS.map((it) => `${it} < 1 or ${it} >= ${PIGEONS.length}`);
const SHARING = PIGEONS.map((one, index) => PIGEONS.slice(0, index).map((other) => `${one} == ${other}`).join(" or "));

/** `crowded` is the pigeonhole principle, on which a solver spends exponential time. */
const LOFT = `part def Loft {
    ${PIGEONS.map((it) => `attribute ${it} : ScalarValues::Integer;`).join(" ")}
    assert constraint before { p0 + 1 > p0 or p1 > 0 }
    assert constraint crowded { ${[...ASTRAY, ...SHARING.slice(1)].map((it) => `(${it})`).join(" or ")} }
    assert constraint later { 2 * p0 != 2 * p1 + 1 }
}
`;
const PROVE_LOFT = `holds --subject Loft --engine prove ${PIGEONS.map((it) => `--free ${it}`).join(" ")}`;

const WASM = "**/z3-built.wasm";

/** The files of Z3 that are asked for from now on. */
function watchRequests(page: Page): string[] {
  const files: string[] = [];
  page.context().on("request", (request) => request.url().includes("z3") && files.push(request.url().split("/").at(-1)!));
  return files;
}

function verdicts({ answers }: Report): string[] {
  return answers.map(({ claim, strength }) => `${claim} ${strength}`);
}

function plan({ answers }: Report): string[] {
  return answers[0].plan.map(({ engine, status, reason }) => `${engine} ${status}: ${reason}`);
}

test("each kind of query is answered with no special headers, as on the command line", async ({ bench, page }) => {
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  await bench.open(FILE, SUMS);
  for (const [line, verdict, evidence] of [
    ["solve --subject Sums::Cart --free load --free wheels", "satisfiable witnessed", "wheels"],
    ["solve --subject Sums::Cart --free load --maximise load", "optimum proved", "40/3"],
    ["solve --subject Sums::Cart --free wheels --maximise wheels", "unbounded proved", "wheels"],
    ["solve --subject Sums::Clash", "unsatisfiable proved", "2 conditions conflict"],
    ["solve --subject Sums::Kit", "satisfiable witnessed", "large"],
    ["holds --subject Sums::Square --free side", "holds proved", "for every side"],
    ["holds --subject Sums::Cart --property firm --why", "holds proved", "firm"],
    ["holds --subject Sums::Cart --property firm --free load", "violated witnessed", "load"],
    ["holds --subject Sums::Magic --free n", "violated witnessed", "1235"],
    ["holds --subject Sums::Counter --states 100", "holds proved", "k-induction"],
    ["sensitive --subject Sums::Race --engine smt", "sensitive witnessed", "the schedule decides x"],
    ["outcomes --subject Sums::Race --engine smt", "outcomes proved", "2 outcomes"],
  ]) {
    const report = await reportInPage(bench, line);
    expect(verdicts(report), line).toEqual([verdict]);
    await expect(bench.answer, line).toContainText(evidence);
    expect(report.answers, line).toEqual(reportOfCli(SUMS, line).answers);
  }
});

test("Z3 is fetched only when it is asked for, and only once", async ({ bench, page }) => {
  const requested = watchRequests(page);
  await page.reload();
  await bench.open(FILE, SUMS);
  await bench.select("natural");
  await expect(bench.section("Engine plan")).toContainText("the budget allows no solver");
  expect(requested).toEqual([]);

  await bench.button("Use the solver").click();
  await expect(bench.answer).toContainText("k-induction");
  await expect(await type(bench, "verify --engine all --jobs 3 --states 100 --runs 100")).toContainText("k-induction");
  const kept = async () => (await (await caches.open("assay-solver")).keys()).map(({ url }) => url.split("/").pop());
  await expect.poll(() => page.evaluate(kept)).toEqual(["z3-built.wasm", "z3-built.js"]);

  await page.reload();
  await bench.open(FILE, SUMS);
  expect(verdicts(await reportInPage(bench, "solve --subject Sums::Clash"))).toEqual(["unsatisfiable proved"]);
  expect(requested.filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
});

test("a solver that does not arrive is a reason, auto moves on, and the next question tries again", async ({ bench, page }) => {
  await bench.open(FILE, SUMS);
  const line = "holds --subject Sums::Race --states 2";
  await page.context().route(WASM, (route) => route.fulfill({ body: "cut short" }));
  expect(plan(await reportInPage(bench, line))).toEqual([
    expect.stringMatching(/^check answered/),
    expect.stringMatching(/^smt not-covered: the solver could not be loaded: the site sent 9 of/),
    expect.stringMatching(/^explore answered/),
    expect.stringMatching(/^sequences answered/),
  ]);

  await page.context().route(WASM, () => {});
  await expect(await type(bench, "solve --subject Sums::Clash --timeout 2")).toContainText("time ran out");
  const reply = await type(bench, "solve --subject Sums::Clash");
  await expect(page.getByRole("progressbar", { name: "Solver download" })).toBeVisible();
  await expect(page.getByText("1 at work")).toBeVisible();
  await bench.button("Cancel").click();
  await expect(reply).toContainText("you cancelled its download");

  await page.context().unrouteAll();
  expect(verdicts(await reportInPage(bench, line))).toEqual(["holds proved"]);
  await expect(page.getByRole("progressbar", { name: "Solver download" })).toBeHidden();
});

test("a hard query is ended by its timeout, by Stop or with its worker, and costs no other answer", async ({ bench }) => {
  await bench.open(FILE, LOFT);
  const report = await reportInPage(bench, `${PROVE_LOFT} --solver-timeout 4`);
  expect(verdicts(report)).toEqual(["holds proved", "none not-covered", "holds proved"]);
  expect(report.answers[1].plan[0].reason).toContain("the solver ran out of time");

  const hard = `${PROVE_LOFT} --property crowded --solver-timeout 3600`;
  const reply = await type(bench, hard);
  await expect(bench.section("Engine plan")).toContainText("running");
  const before = await bench.countWorkers();
  await bench.button("Stop").click();
  await expect(reply).toContainText("the work was stopped");
  expect(await bench.countWorkers()).toBeLessThan(before);

  await type(bench, hard);
  await expect(bench.section("Engine plan")).toContainText("running");
  await bench.kill("runner");
  await expect(reply).toContainText("ended from outside");
  expect(verdicts(await reportInPage(bench, `${PROVE_LOFT} --property later`))).toEqual(["holds proved"]);
});
