// The encoder recurses through calls, and a browser's stack is small.

import { FILE, reportInPage } from "./console.ts";
import { expect, test } from "./workbench.ts";

const DEPTH = `package Depth {
    private import ScalarValues::*;
    calc def Count { in n : Integer; return : Integer = if n <= 0 ? 0 else 1 + Count(n - 1); }
    action def Descend {
        in n : Integer;
        attribute y : Integer := 0;
        assert constraint counted { y != 17 }
        assert constraint natural { y >= 0 }
        assign y := Count(n);
    }
}
`;

test("a recursion on a free input is followed as far as the stack allows, and then refused", async ({ bench }) => {
  await bench.open(FILE, DEPTH);
  await reportInPage(bench, "holds --subject Depth::Descend --property counted --free n --engine smt");
  await expect(bench.answer).toContainText("n = 17");
  await reportInPage(bench, "holds --subject Depth::Descend --property natural --free n --engine smt");
  await expect(bench.answer).toContainText("calls that nest so deep cannot be put to the solver");
});
