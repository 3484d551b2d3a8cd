// Nested and parallel states, inheritance, payloads and do behaviours.
package Machines {
    private import ScalarValues::*;
    private import SI::*;
    attribute def Go; attribute def Halt; attribute def Rush :> Go;
    attribute def Load { attribute mass : ISQ::MassValue; }

    state def Base {
        attribute log : String := "";
        entry; then a;
        state a; accept Go then b;
        state b;
    }
    //? outcomes Derived --events Rush, Halt => log = "b", in c
    state def Derived :> Base {
        state :>> b { entry assign log := log + "b"; }
        transition first b accept Halt then c;
        state c;
    }

    //? outcomes across --events Go => log = "xi xa e nb nj ", in j
    state across {
        attribute log : String := "";
        entry; then a;
        state a { exit assign log := log + "xa "; entry; then i; state i { exit assign log := log + "xi "; } }
        state b { entry assign log := log + "nb "; entry; then k; state k; state j { entry assign log := log + "nj "; } }
        transition first a.i accept Go do assign log := log + "e " then b.j;
    }

    //? outcomes joining --events Go => in p1+q.done
    //? outcomes joining --events Go, Halt => in joined
    state joining {
        entry; then both;
        state both parallel {
            state p { entry; then p1; state p1; accept Halt then done; }
            state q { entry; then q1; state q1; accept Go then done; }
        }
        then joined;
        state joined;
    }

    // The transition that leaves may go first, and then the other never fires.
    //? outcomes leaving --events Go => n = 0, in away | n = 1, in away
    state leaving {
        attribute n := 0;
        entry; then both;
        state both parallel {
            state p { entry; then p1; state p1; accept Go do assign n := 1 then p2; state p2; }
            state q { entry; then q1; state q1; }
        }
        transition first both.q.q1 accept Go then away;
        state away;
    }

    //? outcomes guardedEntry => in high
    //? outcomes guardedEntry --set level=0 => in low
    state guardedEntry { attribute level = 5; entry; if level > 3 then high; if level <= 3 then low; state high; state low; }

    //? outcomes weighing --events Load(2 [kg]), Load(500 [g]) => total = 2.5 [kg], kept = 0.5 [kg]
    state weighing {
        attribute total := 0 [kg]; attribute kept := 0 [kg];
        entry; then ready;
        state ready;
        transition taking first ready accept l : Load do assign total := total + l.mass then taken;
        state taken { entry assign kept := taking.l.mass; }
        then ready;
    }

    //? outcomes listening --events Go, Go => n = 2, in finished
    //? outcomes listening --events Go, Halt => n = 0, in halted | n = 1, in halted
    state listening {
        attribute n := 0;
        entry; then busy;
        state busy { do action { for i in 1..2 { accept Go; then assign n := n + 1; } } }
        then finished;
        transition first busy accept Halt then halted;
        state finished; state halted;
    }

    //? outcomes looping => sum = 6, x = 12 | sum = 6, x = 21
    state looping {
        attribute sum := 0; attribute x := 0;
        entry action { for i in 1..3 { assign sum := sum + i; } }
        then a;
        state a { entry action { assign x := x * 10 + 1; assign x := x * 10 + 2; } }
    }

    // The environment can act between two deadlines, and not only at them.
    //? holds between --property not missed => violated witnessed
    state between parallel {
        attribute open := false; attribute missed := false;
        state window {
            entry; then shut;
            state shut; accept after 2 [s] do assign open := true then ajar;
            state ajar; accept after 1 [s] do assign open := false then over;
            state over;
        }
        state caller {
            entry; then idle;
            state idle; accept Go if not open then dialling;
            state dialling; accept after 1 [s] do assign missed := open then idle;
        }
    }

    //? reach inert => deadlock a | dead-transition a -> b | unreachable-state b
    state inert { entry; then a; state a; accept Go if false then b; state b; }

    // A value bound with `=` follows its sources in a state too.
    //? holds margins => violated witnessed
    state margins { attribute t := 0; entry; then a; state a { attribute margin = 5 - t; assert constraint { margin > 0 } do assign t := 9; } }

    //? outcomes innerChange => n = 1
    state innerChange {
        attribute n := 0;
        entry; then outer;
        state outer { entry; then a; state a; accept when n == 0 do assign n := 1 then b; state b; }
        accept when n == 0 do assign n := 2 then away;
        state away;
    }

    // The environment may send any kind of a signal, but no value that the signal's definition rules out.
    //? holds kinds --property not rushed => violated witnessed
    state kinds { attribute rushed := false; entry; then a; state a; accept g : Go if g istype Rush do assign rushed := true then a; }
    attribute def Level { attribute k : Integer; assert constraint { k >= 0 } }
    //? holds valid --property n >= 0 => holds observed
    state valid { attribute n := 0; entry; then a; state a; accept l : Level do assign n := l.k then a; }

    //? outcomes forgottenDo => says not-run
    state forgottenDo { attribute n := 0; entry; then a; state a { action work { assign n := 1; } } }

    state def Alarm { in level; attribute rang := false; entry; then quiet; state quiet; accept when level > 5 do assign rang := true then loud; state loud; }
    //? outcomes house => alarm.rang = true
    state house parallel {
        attribute heat := 0;
        state alarm : Alarm { in level = heat; }
        state stove { entry; then cold; state cold; accept after 1 [s] do assign heat := 9 then hot; state hot; }
    }

    //? outcomes stateless => n = 20, completed
    state stateless { attribute n := 0; entry assign n := 1; do assign n := n + 1; exit assign n := n * 10; }
}
