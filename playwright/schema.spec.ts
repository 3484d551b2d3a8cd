import { readFileSync, readdirSync } from "node:fs";

import { Ajv } from "ajv";

import { reportOfCli } from "./console.ts";
import { expect, test } from "./workbench.ts";

test("the site's schema fits a frozen report and that on each lesson, and no report with a strength made up", async ({ site }) => {
  const schema = await (await fetch(`${site}report.schema.json`)).json();
  const fits = new Ajv({ validateFormats: false }).compile(schema as object);
  fits(JSON.parse(readFileSync("core/cli/tests/frozen/v1.report.json", "utf8")));
  expect(fits.errors, "a report of format 1").toBeNull();
  for (const lesson of readdirSync("static/examples").filter((name) => name.endsWith(".sysml"))) {
    const report = reportOfCli(readFileSync(`static/examples/${lesson}`), "verify");
    fits(report);
    expect(fits.errors, lesson).toBeNull();
    report.answers[0].strength = "certain";
    expect(fits(report), lesson).toBe(false);
  }
});
