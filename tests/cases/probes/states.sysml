// Tiny probes of state machine semantics. `log` collects digits in the order things ran.
package S {
    private import ScalarValues::*;
    private import SI::*;
    attribute def Go; attribute def Other;

    //? outcomes ExitEffectEntry => log = 123, in b
    state def ExitEffectEntry { attribute log : Integer := 0;
        entry; then a; state a { exit assign log := log * 10 + 1; } state b { entry assign log := log * 10 + 3; }
        transition first a accept after 1 [s] do assign log := log * 10 + 2 then b; }
    //? outcomes InnerWins => log = 1, in i1
    state def InnerWins { attribute log : Integer := 0;
        entry; then outer; state outer { entry; then i0; state i0 { entry send new Go(); } state i1;
            transition first i0 accept Go do assign log := 1 then i1; }
        state away; transition first outer accept Go do assign log := 2 then away; }
    //? outcomes Competing => log = 1 | log = 2
    state def Competing { attribute log : Integer := 0;
        entry; then a; state a { entry send new Go(); } state b;
        transition first a accept Go do assign log := 1 then b;
        transition first a accept Go do assign log := 2 then b; }
    //? outcomes CompletionFirst => log = 2, in c
    state def CompletionFirst { attribute log : Integer := 0;
        entry; then a; state a { entry send new Go(); } state b; state c;
        transition first a accept Go do assign log := 1 then b;
        transition first a do assign log := 2 then c; }
    //? outcomes Discard => log = 0, in b
    //? outcomes Discard --unaccepted keep => log = 1, in c
    state def Discard { attribute log : Integer := 0;
        entry; then a; state a { entry send new Go(); } state b; state c;
        transition first a accept after 1 [s] then b;
        transition first b accept Go do assign log := 1 then c; }
    //? outcomes RegionEntry => log = 12 | log = 21
    state def RegionEntry parallel { attribute log : Integer := 0;
        state r1 { entry; then a; state a { entry assign log := log * 10 + 1; } }
        state r2 { entry; then b; state b { entry assign log := log * 10 + 2; } } }
    //? outcomes RegionFire => log = 1234 | log = 1324 | log = 1342 | log = 3124 | log = 3142 | log = 3412
    state def RegionFire parallel { attribute log : Integer := 0;
        state r1 { entry; then a; state a { entry send new Go(); exit assign log := log * 10 + 1; } state a2;
            transition first a accept Go do assign log := log * 10 + 2 then a2; }
        state r2 { entry; then b; state b { exit assign log := log * 10 + 3; } state b2;
            transition first b accept Go do assign log := log * 10 + 4 then b2; } }
    //? outcomes RegionGuard => x = 1, y = 0, in a2+b | x = 1, y = 1, in a2+b2
    state def RegionGuard parallel { attribute x : Integer := 0; attribute y : Integer := 0;
        state r1 { entry; then a; state a { entry send new Go(); } state a2;
            transition first a accept Go do assign x := 1 then a2; }
        state r2 { entry; then b; state b; state b2;
            transition first b accept Go if x == 0 do assign y := 1 then b2; } }
    //? outcomes RegionEnable => x = 1, y = 0
    state def RegionEnable parallel { attribute x : Integer := 0; attribute y : Integer := 0;
        state r1 { entry; then a; state a { entry send new Go(); } state a2;
            transition first a accept Go do assign x := 1 then a2; }
        state r2 { entry; then b; state b; state b2;
            transition first b accept Go if x == 1 do assign y := 1 then b2; } }
    //? outcomes TimerTie => log = 1, in b | log = 2, in c
    state def TimerTie { attribute log : Integer := 0;
        entry; then a; state a; state b; state c;
        transition first a accept after 1 [s] do assign log := 1 then b;
        transition first a accept after 1 [s] do assign log := 2 then c; }
    //? outcomes TimerRestart --horizon 7 [s] => log = 3, in a
    state def TimerRestart { attribute log : Integer := 0;
        entry; then a; state a; state b;
        transition first a accept after 2 [s] do assign log := log + 1 then a;
        transition first a accept after 3 [s] then b; }
    //? outcomes DoInterrupted => log = 0 | log = 1 | log = 12
    state def DoInterrupted { attribute log : Integer := 0;
        entry; then a; state b;
        state a { entry send new Go();
            do action { assign log := log * 10 + 1; then assign log := log * 10 + 2; } }
        transition first a accept Go then b; }
    //? outcomes DoThenComplete => log = 123
    state def DoThenComplete { attribute log : Integer := 0;
        entry; then a; state b { entry assign log := log * 10 + 3; }
        state a { do action { assign log := log * 10 + 1; then assign log := log * 10 + 2; } }
        transition first a then b; }
    //? outcomes GuardLater => in a2+b+c2
    state def GuardLater parallel { attribute x : Integer := 0;
        state r1 { entry; then a; state a; state a2; transition first a accept after 1 [s] do assign x := 1 then a2; }
        state r2 { entry; then b; state b; state b2; transition first b if x == 1 then b2; }
        state r3 { entry; then c; state c; state c2; transition first c accept when x == 1 then c2; } }
    //? outcomes PoolOrder => log = 2
    state def PoolOrder { attribute log : Integer := 0;
        entry; then a; state a { entry action { send new Other(); then send new Go(); } } state b;
        transition first a accept Go do assign log := 1 then b;
        transition first a accept Other do assign log := 2 then b; }
    //? outcomes Ends => in done, completed
    //? outcomes Ends --horizon 10 [s] => in done, completed
    //? outcomes Ends --horizon 9 [s] => in a, waiting
    state def Ends { attribute log : Integer := 0;
        entry; then a; state a; transition first a accept after 10 [s] then done; }
}
