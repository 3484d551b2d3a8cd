// The models that the browser tests open.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

import { test } from "@playwright/test";

import { root } from "../web/tooling/shell.js";

/** A file of other people's models, read in place. Without the corpus the test is skipped, except under CI. */
export function fromCorpus(file: string): Buffer {
  const corpus = process.env.ASSAY_CORPUS ?? path.join(root, "../shared/corpus");
  test.skip(!process.env.CI && !existsSync(corpus), `there is no corpus at ${corpus}`);
  return readFileSync(path.join(corpus, file));
}

/** A lamp that counts up to `most` presses, and asserts that it stays under `limit`. */
export function lamp(most: number, limit: number): string {
  return `package Lamp {
    private import ScalarValues::*;
    item def Press;
    state def Switch {
        attribute presses : Integer := 0;
        assert constraint few { presses < ${limit} }
        entry; then dark;
        state dark;
        state lit;
        transition first dark accept Press if presses < ${most} do assign presses := presses + 1 then lit;
        transition first lit accept Press then dark;
    }
}
`;
}

/** `rising` holds, but each move spins so long that no search of it ends while a test waits. */
export const SLOW = `package Slow {
    private import ScalarValues::*;
    part def Easy { attribute n : Integer = 1; assert constraint easy { n == 1 } }
    item def Tick;
    calc def Spin {
        in turns : Integer;
        attribute i : Integer := 0;
        while i < turns { assign i := i + 1; }
        i
    }
    state def Clock {
        attribute ticks : Integer := 0;
        attribute spun : Integer := 0;
        assert constraint rising { ticks >= 0 and spun >= 0 }
        entry; then running;
        state running;
        transition first running accept Tick do action {
            assign ticks := ticks + 1;
            then assign spun := Spin(if ticks > 100 ? 50000 else 1);
        } then running;
    }
}
`;

/** Only the solver finds that its constraints conflict. */
export const CLASH = `part def Clash {
    attribute x : ScalarValues::Real;
    assert constraint high { x > 2 }
    assert constraint low { x < 1 }
}
`;

export const ENDLESS = `package Endless {
    private import ScalarValues::*;
    calc def Forever {
        attribute i : Integer := 0;
        while i >= 0 { assign i := i + 1; }
        i
    }
}
`;
