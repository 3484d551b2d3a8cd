// Times long sweeps and a long `explore` on one job and on two, natively and in Chromium.

import { askBench } from "../families.js";
import { StepFailed, built, run, say } from "../shell.js";
import { ROUNDS, askInConsole, inChromium, rounded } from "./browser.js";

/** @typedef {{ name: string, text: string, command: string, count: number, seconds: number[] }} Load */

export async function compareJobs() {
  say("Timing one job and two on the command line");
  run(["cargo", "build", "--locked", "--release", "-p", "assay"]);
  /** @type {Load[]} */
  const loads = askBench("release", ["jobs", "--assay", built("release", "assay"), "--rounds", String(ROUNDS)]);

  say("Timing one worker and two in the workbench, in Chromium");
  /** @type {Record<string, Record<string, number>>} */
  const table = {};
  const machine = await inChromium(async (open) => {
    for (const load of loads) {
      table[`${load.name}, native`] = figures(load.count, load.seconds);
      table[`${load.name}, browser`] = figures(load.count, await timeInPage(open, load));
    }
  });
  say(`Seconds to the answer, best of ${ROUNDS}, on ${machine}`);
  console.table(table);
}

/**
 * @param {number} count
 * @param {number[]} seconds
 */
function figures(count, [one, two]) {
  return { "rows or runs": count, "one job": rounded(one), "two jobs": rounded(two), throughput: rounded(one / two) };
}

/**
 * Types the command into the console of a fresh page. Gives the best time on one worker, and on two.
 * @param {import("./browser.js").Open} open
 * @param {Omit<Load, "seconds">} load
 */
export async function timeInPage(open, { name, text, command, count }) {
  const best = [Infinity, Infinity];
  let first;
  for (let turn = 0; turn < 2 * ROUNDS; turn++) {
    const jobs = (turn % 2) + 1;
    const { seconds, answer } = await askInConsole(await open(text, `?jobs=${jobs}`), command);
    best[jobs - 1] = Math.min(best[jobs - 1], seconds);
    first ??= answer;
    if (answer !== first || !answer.includes(`: ${count.toLocaleString("en")} `)) {
      throw new StepFailed(`In the browser, ${name} gave a wrong answer on ${jobs} workers: ${answer}`);
    }
  }
  return best;
}
