// Parameters, loops, termination and time in actions.
package Actions {
    private import ScalarValues::*;
    private import SI::*;

    action def Increment { inout n : Integer; assign n := n + 1; }
    //? outcomes twice => count = 2
    action twice {
        attribute count : Integer := 0;
        action a : Increment { inout n = count; }
        then perform action b : Increment { inout n = count; }
    }

    // An input is read once, when the step starts.
    //? outcomes readOnce => seen = 1
    action readOnce {
        attribute x := 1; attribute seen := 0;
        action look { in copy = x; assign x := 2; then assign seen := copy; }
    }
    // A local starts afresh in each turn.
    //? outcomes afresh => total = 3
    action afresh {
        attribute total := 0;
        for i in 1..3 { attribute one := 0; assign one := one + 1; then assign total := total + one; }
    }
    //? outcomes bound => result = 8
    action bound {
        in seed = 4; out result;
        action double { in x; out y = 2 * x; }
        bind double.x = seed; bind result = double.y;
    }
    //? outcomes opaqueOutput => none: `sense.level` has no value
    action opaqueOutput { action sense { out level : Real; } then if sense.level > 1 { action alarm; } }

    //? outcomes loops => a = 3, b = 1, c = 6
    action loops {
        attribute a := 0; attribute b := 0; attribute c := 0;
        while a < 3 { assign a := a + 1; }
        then loop { assign b := b + 1; } until true;
        then for x in (a, b, 2) { assign c := c + x; }
    }
    //? outcomes returning => x = 3
    action returning {
        attribute x := 0;
        first start then a; action a assign x := x + 1;
        then decide; if x < 3 then a; else done;
    }
    //? outcomes onlyWhatCanCome => x = 11
    action onlyWhatCanCome {
        attribute x := 0;
        first start; then fork f; then a; then d;
        action a assign x := x + 1;
        decide d; if true then b; else c;
        action b; action c;
        action last assign x := x + 10;
        first a then last; first b then last; first c then last;
    }
    //? outcomes leaveLoop => n = 2, wentOn = true
    action leaveLoop {
        attribute n := 0; attribute wentOn := false;
        action counting { loop { assign n := n + 1; then if n == 2 { terminate; } } }
        then assign wentOn := true;
    }
    //? outcomes timeout => late = false
    action timeout {
        attribute late := false;
        action slow { accept after 5 [s]; then assign late := true; }
        action watchdog { accept after 1 [s]; then terminate timeout; }
    }
    //? outcomes calendar => log = 12
    action calendar {
        attribute log := 0;
        action a { accept after 2 [s]; then accept at 3 [s]; then assign log := log * 10 + 1; }
        action b { accept at 4 [s]; then assign log := log * 10 + 2; }
    }

    part def Counter { attribute n := 0; action bump { assign n := n + 1; } }
    //? outcomes driver => a.n = 2, b.n = 1
    part driver {
        part a : Counter; part b : Counter;
        perform action go { perform a.bump; then for c in (a, b) { assign c.n := c.n + 1; } }
    }
    //? outcomes inOrder => log = 12
    part inOrder {
        attribute log := 0;
        perform action one { assign log := log * 10 + 1; }
        perform action two { assign log := log * 10 + 2; }
        first one then two;
    }

    attribute def Go;
    // Only an action that nothing from outside could help is deadlocked.
    //? outcomes hopeful => waiting
    //? outcomes hopeful --events Go => completed
    action hopeful { accept Go; }
    //? outcomes hopeless => deadlock
    action hopeless { accept Go; then send new Go(); }

    //? holds overlapping --property true => holds bounded
    action overlapping {
        first start; then fork f; then m; then a;
        action a; then m;
        merge m; then action keeps { attribute t := 0; assign t := 1; }
    }

    //? outcomes derivedTest => i = 3
    action derivedTest { attribute i := 0; action inner { attribute more = i < 3; while more { assign i := i + 1; } } }
    //? outcomes island => says not-run
    action island { action a; action b; action c; first b then c; first c then b; }

    // A step of an action that nothing performs runs alone. One that is performed runs once.
    action job { action one { assign helper.n := helper.n + 1; } action two { assign worker.n := worker.n + 1; } }
    //? outcomes helper => n = 1
    part helper { attribute n := 0; perform job.one; }
    action chore { action only { assign worker.n := worker.n + 1; } }
    //? outcomes worker => n = 1
    part worker { attribute n := 0; perform chore; part hand { perform chore.only; } }

    //? outcomes piped => y = 1
    part piped {
        attribute y := 0;
        perform action taking { in i; assign y := i; }
        perform action making { out o; assign o := 1; }
        flow making.o to taking.i;
    }

    //? outcomes byParameter => got.n = 4
    action byParameter { action s send { in payload = 4; } then action got accept n : Integer; }
}
