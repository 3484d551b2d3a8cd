// Proofs, solutions and evidence, on the page's own Z3.

import { saved } from "./downloads.ts";
import { inspect } from "./inspection.ts";
import { fromCorpus } from "./models.ts";
import { QuestionForm } from "./question-form.ts";
import { expect, test } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

const LIFT = `package Lift {
    private import ScalarValues::*;
    part def Cable { attribute strength : Real; attribute price : Real; }
    variation part def Cables :> Cable {
        variant part hemp : Cable { :>> strength = 900; :>> price = 10; }
        variant part steel : Cable { :>> strength = 2000; :>> price = 40; }
        variant part carbon : Cable { :>> strength = 3000; :>> price = 95; }
    }
    part cab {
        attribute tare : Real = 410;
        attribute load : Real = 100;
        attribute colour : Integer = 7;
        assert constraint safe { 3 * (tare + load) <= 2000 }
    }
    part def Hoist {
        part cable : Cables;
        assert constraint strong { cable.strength >= 1500 }
        assert constraint affordable { cable.price < 100 }
    }
}`;

async function ask(bench: Workbench, fields: Record<string, string>): Promise<void> {
  const form = await QuestionForm.open(bench.page, fields);
  await form.askAndClose();
  await bench.settled();
}

async function check(bench: Workbench, name: string, text: string): Promise<void> {
  const [chooser] = await Promise.all([bench.page.waitForEvent("filechooser"), bench.button("Check evidence…").click()]);
  await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
}

test("the drone's payload has three exact edges, each on its own constraint", async ({ bench }) => {
  await bench.open("drone.sysml", fromCorpus("longeron/drone.sysml"));
  await ask(bench, { Subject: "Drone::QuadCopter", Free: "payloadMass" });
  const edges = [
    ["takeoffMassLimit", "takeoffMassLimit turns false at payloadMass > 23/50"],
    ["canHover", "canHover turns false at payloadMass >= 7166/2725"],
    ["FlightEnvelope", "hoverMargin turns false at payloadMass > 24494/24525"],
  ] as const;
  for (const [property, edge] of edges) {
    await bench.questions.filter({ hasText: property }).filter({ hasText: "free payloadMass" }).click();
    await expect(bench.section("Edges")).toContainText(edge);
  }
  await inspect(bench.page, "edges");
});

test("solve gives an exact optimum, the mixes that work, a conflict, and its queries", async ({ bench, page }) => {
  await bench.open("lift.sysml", LIFT);
  await ask(bench, { Question: "solve", Subject: "Lift::cab", Free: "load", Optimise: "max load" });
  await expect(bench.section("Optimum")).toContainText("770/3");
  await expect(bench.section("Inputs")).toContainText("770/3");
  await inspect(page, "optimum");
  const queries = await saved(bench.button("Save the queries as SMT-LIB"));
  expect(queries.text).toContain("(maximize ");

  await ask(bench, { Question: "solve", Subject: "Lift::Hoist" });
  await expect(bench.section("Mixes that work").getByRole("cell")).toHaveText(["steel", "carbon"]);
  await inspect(page, "mixes");

  await ask(bench, { Question: "solve", Subject: "Lift::Hoist", Assume: "cable.price < 20" });
  await expect(bench.section("Conflict").getByRole("listitem")).toHaveText([/cable\.price < 20/, /cable\.strength >= 1500/]);
  await expect(page.locator(".code-fact").first()).toContainText("cable");
  await inspect(page, "conflict");
});

test("an objective with no sense is refused in the form", async ({ page }) => {
  const form = await QuestionForm.open(page, { Question: "solve", Optimise: "cost" });
  await form.press("Ask");
  await expect(form.fault).toHaveText("Write max cost or min cost.");
});

test("a proof's facts are marked, and its evidence follows each edit", async ({ bench, page }) => {
  await bench.open("lift.sysml", LIFT);
  await bench.select("safe");
  await bench.button("Prove it, and show why").click();
  await bench.settled();
  await expect(bench.section("Why it holds").getByRole("listitem")).toHaveText([/load 100/, /tare 410/]);
  await expect(page.locator(".code-fact")).toHaveText(["410", "100"]);
  const file = await saved(bench.button("Save evidence"));
  const evidence = page.getByRole("region", { name: "Evidence" });
  await expect(evidence).toContainText("current");
  await inspect(page, "why");

  await bench.button("Close the evidence").click();
  await bench.write(LIFT.replace("Integer = 7", "Integer = 8"));
  await check(bench, file.name, file.text);
  await expect(evidence).toContainText("current");
  await bench.write(LIFT.replace("410", "400"));
  await expect(evidence).toContainText("stale");
  await expect(evidence).toContainText("tare was 410, and is now 400");
  await inspect(page, "stale");
});

test("the endurance proof names its four facts", async ({ bench, page }) => {
  await bench.open("uav-isr.sysml", fromCorpus("sysprose/examples/uav-isr.sysml"));
  await bench.select("EnduranceRequirement");
  await bench.button("Prove it, and show why").click();
  await bench.settled();
  const facts = [/^endurance/, /^cruisePower/, /^usableEnergyFraction/, /^battery\.capacity/];
  await expect(bench.section("Why it holds").getByRole("listitem")).toHaveText(facts);
  await inspect(page, "endurance");
});

test("a file that is no evidence is refused, with its name", async ({ bench }) => {
  await check(bench, "notes.json", "[1, 2]");
  await expect(bench.alert).toContainText("notes.json: this is no evidence file");
});
