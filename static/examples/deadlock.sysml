// Two robots share a drill and a clamp. Each needs both for a job, takes
// them one at a time, and puts them back when it is done.
//
// Look at the deadlock under "Can it get stuck?". Each robot holds one
// tool and waits for the other. Neither is wrong alone, and most runs
// go well, so a test could pass for years.
package Workshop {
    private import ScalarValues::*;
    private import SI::*;

    part def Tool { attribute isFree : Boolean := true; }

    part def Robot {
        ref part firstTool : Tool;
        ref part secondTool : Tool;

        exhibit state job {
            entry; then idle;
            state idle;
            state reaching;
            state holdingOne { entry assign firstTool.isFree := false; }
            state working {
                entry assign secondTool.isFree := false;
                exit action {
                    assign firstTool.isFree := true;
                    then assign secondTool.isFree := true;
                }
            }
            transition first idle accept after 1 [s] then reaching;
            transition first reaching
                accept when firstTool.isFree then holdingOne;
            transition first holdingOne
                accept when secondTool.isFree then working;
            transition first working accept after 1 [s] then idle;
        }
    }

    part def Cell {
        part drill : Tool;
        part clamp : Tool;
        part def DrillFirst :> Robot {
            ref part :>> firstTool = drill;
            ref part :>> secondTool = clamp;
        }
        part def ClampFirst :> Robot {
            ref part :>> firstTool = clamp;
            ref part :>> secondTool = drill;
        }

        part left : DrillFirst;
        // If all take the tools in one order, no circle of waits forms.
        // Fix: change `ClampFirst` to `DrillFirst` below.
        part right : ClampFirst;
    }
}
