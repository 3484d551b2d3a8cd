// Tiny probes of message routing and of several objects on one clock.
package M {
    private import ScalarValues::*;
    private import SI::*;
    item def Go;
    item def Num { attribute n : Integer; }
    port def Out { out item go : Go; out item num : Num; }

    part def Sender { port p : Out;
        exhibit state m { entry; then a; state a; state b;
            transition first a accept after 1 [s] do send new Go() via p then b; } }
    part def Eager { port p : ~Out; attribute got : Integer := 0;
        exhibit state m { entry; then a; state a; state b;
            transition first a accept Go via p do assign got := got + 1 then b; } }
    // Not ready when the message arrives: is it kept or dropped?
    part def Late { port p : ~Out; attribute got : Integer := 0;
        exhibit state m { entry; then asleep; state asleep; state a; state b;
            transition first asleep accept after 2 [s] then a;
            transition first a accept Go via p do assign got := got + 1 then b; } }
    // Has a matching trigger whose guard is false on arrival.
    part def Guarded { port p : ~Out; attribute got : Integer := 0;
        exhibit state m { entry; then asleep; state asleep; state a; state b;
            transition first asleep accept Go via p if got > 5 then b;
            transition first asleep accept after 2 [s] then a;
            transition first a accept Go via p do assign got := got + 1 then b; } }
    // Accepts with no `via`: does it see what arrives on its port?
    part def Portless { port p : ~Out; attribute got : Integer := 0;
        exhibit state m { entry; then a; state a; state b;
            transition first a accept Go do assign got := got + 1 then b; } }
    //? outcomes late => rx.got = 0
    //? outcomes late --unaccepted keep => rx.got = 1
    part late { part tx : Sender; part rx : Late; connect tx.p to rx.p; }
    //? outcomes guarded => rx.got = 0
    part guarded { part tx : Sender; part rx : Guarded; connect tx.p to rx.p; }
    //? outcomes portless => rx.got = 0
    part portless { part tx : Sender; part rx : Portless; connect tx.p to rx.p; }
    //? outcomes fanOut => rx.got = 1, rx2.got = 1
    part fanOut { part tx : Sender; part rx : Eager; part rx2 : Eager; connect tx.p to rx.p; connect tx.p to rx2.p; }
    //? outcomes loose => rx.got = 0, in tx.b+rx.a
    part loose { part tx : Sender; part rx : Eager; }

    // The same late receiver, addressed directly instead of through a port.
    //? outcomes direct => rx.got = 0
    part direct { part rx { attribute got : Integer := 0;
            exhibit state m { entry; then asleep; state asleep; state a; state b;
                transition first asleep accept after 2 [s] then a;
                transition first a accept Go do assign got := got + 1 then b; } }
        exhibit state m { entry; then a; state a; state b;
            transition first a accept after 1 [s] do send new Go() to rx then b; } }

    // Two senders each send twice at one instant. Six arrival orders exist; how many are found?
    part def Talker { port p : Out; attribute id : Integer;
        exhibit state m { entry; then a; state a; state b; state c;
            transition first a accept after 1 [s] do send new Num(id) via p then b;
            transition first b do send new Num(id) via p then c; } }
    part def Listener { port p : ~Out; attribute log : Integer := 0;
        exhibit state m { entry; then a; state a;
            transition first a accept v : Num via p do assign log := log * 10 + v.n then a; } }
    //? outcomes turns => rx.log = 1122 | rx.log = 1212 | rx.log = 1221 | rx.log = 2112 | rx.log = 2121 | rx.log = 2211
    part turns { part t1 : Talker { attribute :>> id = 1; } part t2 : Talker { attribute :>> id = 2; }
        part rx : Listener; connect t1.p to rx.p; connect t2.p to rx.p; }

    // Two accepts compete for one message.
    //? outcomes TwoAccepts => x = 1 | x = 2
    action def TwoAccepts { attribute x : Integer := 0;
        fork f; action tx send new Go(); action r1 accept Go; action r2 accept Go;
        action a { assign x := 1; } action b { assign x := 2; } action stop1 terminate; action stop2 terminate;
        first start then tx; first tx then f; first f then r1; first f then r2;
        first r1 then a; first r2 then b; first a then stop1; first b then stop2; }
}
