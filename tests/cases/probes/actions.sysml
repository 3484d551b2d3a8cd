// Tiny probes of action semantics. Each action def asks one question.
package A {
    private import ScalarValues::*;
    private import SI::*;
    attribute def Ping { attribute n : Integer; }
    attribute def Pong;

    // Are two statements of one body ordered without `then`?
    //? outcomes Unordered => x = 11 | x = 20
    //? outcomes Unordered --statements written => x = 20
    //? run Unordered => x = 20
    action def Unordered { attribute x : Integer := 1;
        first start; then action a { assign x := x + 1; assign x := x * 10; } then done; }
    //? outcomes Ordered => x = 20
    action def Ordered { attribute x : Integer := 1;
        first start; then action a { assign x := x + 1; then assign x := x * 10; } then done; }
    // Can another branch run between two statements of a body? (y = 2 means yes)
    //? outcomes BodyAtomic => x = 1, y = 1 | x = 2, y = 1 | x = 2, y = 2
    action def BodyAtomic { attribute x : Integer := 0; attribute y : Integer := 0;
        fork f; join j; action a { assign x := 1; then assign y := x; } action b { assign x := 2; }
        first start then f; first f then a; first f then b; first a then j; first b then j; first j then done; }
    // Is one assignment atomic? (x = 1 means no)
    //? outcomes AssignAtomic => x = 2
    action def AssignAtomic { attribute x : Integer := 0;
        fork f; join j; action a { assign x := x + 1; } action b { assign x := x + 1; }
        first start then f; first f then a; first f then b; first a then j; first b then j; first j then done; }
    // Is a local initial value a separate move? (x = 1 means yes)
    //? outcomes LocalInit => x = 1 | x = 2
    action def LocalInit { attribute x : Integer := 0;
        fork f; join j;
        action a { attribute t : Integer := x; assign x := t + 1; }
        action b { attribute t : Integer := x; assign x := t + 1; }
        first start then f; first f then a; first f then b; first a then j; first b then j; first j then done; }
    // Is an if's test separate from its branch? (x = 2 means yes)
    //? outcomes IfAtomic => x = 1 | x = 2
    action def IfAtomic { attribute x : Integer := 0;
        fork f; join j; action a { if x == 0 { assign x := x + 1; } } action b { if x == 0 { assign x := x + 1; } }
        first start then f; first f then a; first f then b; first a then j; first b then j; first j then done; }
    //? outcomes TwoGuards => x = 1 | x = 2
    action def TwoGuards { attribute x : Integer := 0;
        decide d; action a { assign x := 1; } action b { assign x := 2; }
        first start then d; first d if true then a; first d if x == 0 then b; first a then done; first b then done; }
    //? outcomes NoGuard => failed: no guard holds
    action def NoGuard { attribute x : Integer := 0;
        decide d; action a { assign x := 1; } action b { assign x := 2; }
        first start then d; first d if x > 0 then a; first d if x < 0 then b; first a then done; first b then done; }
    //? outcomes ElseBranch => x = 2
    action def ElseBranch { attribute x : Integer := 0;
        first start; then decide d; if x > 0 then a; else b;
        action a { assign x := 1; } then done; action b { assign x := 2; } then done; }
    // Does a merge pass every token? (x = 2)
    //? outcomes MergeTwice => x = 2
    action def MergeTwice { attribute x : Integer := 0;
        fork f; merge m; action a; action b; action c { assign x := x + 1; }
        first start then f; first f then a; first f then b; first a then m; first b then m; first m then c; first c then done; }
    // Two successions into a plain action: once (join) or twice (merge)?
    //? outcomes TwoIn => x = 1
    action def TwoIn { attribute x : Integer := 0;
        fork f; action a; action b; action c { assign x := x + 1; }
        first start then f; first f then a; first f then b; first a then c; first b then c; first c then done; }
    // Two successions out of a plain action.
    //? outcomes TwoOut => x = 12 | x = 21
    action def TwoOut { attribute x : Integer := 0;
        action s; action a { assign x := x * 10 + 1; } action b { assign x := x * 10 + 2; }
        first start then s; first s then a; first s then b; }
    // Does reaching done end the sibling branch?
    //? outcomes DoneEarly => x = 2
    action def DoneEarly { attribute x : Integer := 0;
        fork f; action a; action b { assign x := x + 1; } action c { assign x := x + 1; }
        first start then f; first f then a; first a then done; first f then b; first b then c; }
    //? outcomes TerminateEarly => x = 0 | x = 1 | x = 2
    action def TerminateEarly { attribute x : Integer := 0;
        fork f; action stop terminate; action b { assign x := x + 1; } action c { assign x := x + 1; }
        first start then f; first f then stop; first f then b; first b then c; }
    // Subactions with no succession at all.
    //? outcomes NoSuccessions => x = 12 | x = 21
    action def NoSuccessions { attribute x : Integer := 0;
        action a { assign x := x * 10 + 1; } action b { assign x := x * 10 + 2; } }
    //? outcomes StarvedJoin => deadlock
    action def StarvedJoin { attribute x : Integer := 0;
        decide d; join j; action a; action b;
        first start then d; first d if x == 0 then a; first d if x > 0 then b; first a then j; first b then j; first j then done; }
    //? outcomes FalseGuard => x = 0, completed
    action def FalseGuard { attribute x : Integer := 0;
        action a; action b { assign x := 1; }
        first start then a; first a if x > 0 then b; first b then done; }
    // Timers: a tie is a choice; a later timer never overtakes; untimed work goes first.
    //? outcomes TimerTie => x = 9123 | x = 9213
    action def TimerTie { attribute x : Integer := 0;
        fork f; join j; action ta accept after 1 [s]; action tb accept after 1 [s]; action tc accept after 2 [s];
        action a { assign x := x * 10 + 1; } action b { assign x := x * 10 + 2; } action c { assign x := x * 10 + 3; }
        action n { assign x := x * 10 + 9; }
        first start then f; first f then ta; first f then tb; first f then tc; first f then n;
        first ta then a; first tb then b; first tc then c;
        first a then j; first b then j; first c then j; first n then j; first j then done; }
    // Can a change trigger miss a short-lived true?
    //? outcomes WhenPulse => completed | deadlock
    action def WhenPulse { attribute x : Integer := 0;
        fork f; join j; action w accept when x == 1; action a { assign x := 1; } action b { assign x := 2; }
        first start then f; first f then w; first f then a; first a then b; first w then j; first b then j; first j then done; }
    // Messages: order, skipping a non-matching head, leftovers.
    //? outcomes Fifo => x = 1
    action def Fifo { attribute x : Integer := 0;
        first start;
        then action s0 send new Pong();
        then action s1 send new Ping(1);
        then action s2 send new Ping(2);
        then action r1 accept p : Ping;
        then action a { assign x := r1.p.n; }
        then done; }
    //? outcomes DivZero => y = 1 | error
    action def DivZero { attribute x : Integer := 1; attribute y : Real := 0.0;
        fork f; join j; action a { assign x := 0; } action b { assign y := 1 / x; }
        first start then f; first f then a; first f then b; first a then j; first b then j; first j then done; }
    // Are a step's own pins part of the outcome?
    //? outcomes Pins => a.v = 0 | a.v = 1
    action def Pins { attribute x : Integer := 0;
        fork f; join j; action a { out v : Integer; assign v := x; } action b { assign x := 1; }
        first start then f; first f then a; first f then b; first a then j; first b then j; first j then done; }
    // A finite cycle that never ends.
    //? holds Forever => holds proved
    action def Forever { attribute x : Integer := 0;
        merge m; action a { assign x := 1 - x; } constraint small { x <= 1 }
        first start then m; first m then a; first a then m; }
    // A transient violation on one schedule of independent writes (reduction must not hide it).
    //? holds Transient => violated witnessed | violated witnessed
    action def Transient { attribute x : Integer := 0; attribute y : Integer := 0;
        constraint xFirst { x >= y } constraint yFirst { y >= x }
        fork f; join j; action a { assign x := 1; } action b { assign y := 1; }
        first start then f; first f then a; first f then b; first a then j; first b then j; first j then done; }
    //? holds FreeInput --property notMagic => needs-input
    //? holds FreeInput --set n=1235 => violated witnessed | violated witnessed
    //? holds FreeInput --set n=7 => holds proved | holds proved
    action def FreeInput { in n : Integer; attribute y : Integer := 0; constraint notMagic { y != 2471 } constraint small { n < 100 }
        first start; then action a { assign y := 2 * n + 1; } then done; }
}
