// Parts that exchange messages.
package Systems {
    private import ScalarValues::*;
    private import SI::*;
    item def Ping; item def Pong;
    port def Line { out item ping : Ping; in item pong : Pong; }
    part def Caller {
        port line : Line;
        attribute answers := 0;
        exhibit state m {
            entry; then calling;
            state calling { entry send new Ping() via line; } then listening;
            state listening; accept Pong via line do assign answers := answers + 1 then listening;
        }
    }
    part def Callee {
        port line : ~Line;
        attribute calls := 0;
        exhibit state m {
            entry; then idle;
            state idle;
            accept Ping via line do action { assign calls := calls + 1; then send new Pong() via line; } then idle;
        }
    }

    // A reply does not reach the other callee.
    //? outcomes star => a.answers = 2, bs#(1).calls = 1, bs#(2).calls = 1
    part star { part a : Caller; part bs : Callee[2]; connect a.line to bs.line; }

    interface def Wire { end near : Line; end far : ~Line; }
    //? outcomes byInterface => a.answers = 1
    part byInterface { part a : Caller; part b : Callee; interface : Wire connect near ::> a.line to far ::> b.line; }

    interface def OneWay { end near : Line; end far : ~Line; flow from near.ping to far.ping; }
    //? outcomes oneWay => b.calls = 1, a.answers = 0
    part oneWay { part a : Caller; part b : Callee; interface : OneWay connect a.line to b.line; }
    //? outcomes byFlow => b.calls = 1, a.answers = 0
    part byFlow { part a : Caller; part b : Callee; flow from a.line to b.line; }

    //? outcomes delegated => a.answers = 1, box.b.calls = 1
    part delegated {
        part a : Caller;
        part box { port outer : ~Line; part b : Callee; connect outer to b.line; }
        connect a.line to box.outer;
    }

    // The environment never uses a port that is fed from inside, and may use one that is not.
    //? holds closedUp --property b.calls <= 1 => holds proved
    part closedUp { part a : Caller; part b : Callee; connect a.line to b.line; }
    //? holds exposed --property b.calls <= 1 => violated witnessed
    //? holds exposed --property b.calls <= 1 --environment closed => holds proved
    part exposed { port outer : ~Line; part b : Callee; bind outer = b.line; }

    // A part that the subject only reads is in the system too.
    part beacon { attribute lit := false; exhibit state { entry; then a; state a; accept after 1 [s] then b; state b { entry assign lit := true; } } }
    //? outcomes watcher => saw = true
    action watcher { attribute saw := false; accept after 2 [s]; then assign saw := beacon.lit; }

    part def Node {
        ref part peer : Node;
        attribute got := 0;
        exhibit state m { entry; then a; state a; accept Ping do action { assign got := got + 1; then send new Pong() to peer; } then b; state b; accept Pong then c; state c; }
    }
    //? outcomes pair --events Ping => in x.c+y.c
    //? outcomes pair --events x.Ping => x.got = 1, y.got = 0
    part pair { part x : Node { ref :>> peer = y; } part y : Node { ref :>> peer = x; } }

    //? holds flooding --property true => holds bounded
    part flooding {
        perform action { loop { send new Ping(); } }
        exhibit state { entry; then a; state a; accept Ping then a; }
    }

    port def Gauge { out attribute level : Integer := 0; }
    //? outcomes unwired => says not-carried
    part unwired { part a { port g : Gauge; perform action { assign g.level := 9; } } part b { port g : ~Gauge; } connect a.g to b.g; }
    //? outcomes wired => b.g.level = 9
    part wired :> unwired { flow from a.g.level to b.g.level; }

    // How many there are is open, so what one of them does proves nothing.
    //? holds crowd --property n < 2 => holds observed
    part crowd { attribute n := 0; part people[1..4] { perform action { assign n := n + 1; } } }

    //? outcomes toOwnPort => b.calls = 1
    part toOwnPort { part a { port line : Line; perform action { send new Ping() to line; } } part b : Callee; connect a.line to b.line; }

    // A change that one machine has yet to see does not keep the environment from another.
    //? holds unwatched --property not (pressed and not seen) => violated witnessed
    //? holds unwatched --property not early => holds proved
    attribute def Press;
    part unwatched {
        attribute pressed := false; attribute seen := false; attribute early := false;
        part button { exhibit state m { entry; then up; state up; accept Press do assign pressed := true then done; } }
        part lookout {
            exhibit state m {
                entry; then blind; state blind;
                transition first blind accept when not seen do assign seen := true then done;
                transition first blind accept Press do assign early := true then done;
            }
        }
    }
}
