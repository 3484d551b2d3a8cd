// A subject for each option to act on.
package P {
    private import ScalarValues::*;
    private import SI::*;
    item def Go;
    item def Halt;
    calc def Sum { in a : Integer default 1; in b : Integer default 2; return : Integer = a + b; }
    calc def Loop { attribute i : Integer := 0; while i < 50 { assign i := i + 1; } i }
    part def Cart {
        attribute load : Integer default 2;
        attribute spare : Integer default 1;
        assert constraint light { load >= 0 and load <= 10 }
    }
    part def Kit {
        variation attribute a : Integer { variant attribute x = 1; variant attribute y = 2; }
        variation attribute b : Integer { variant attribute x = 1; variant attribute y = 2; }
        variation attribute c : Integer { variant attribute x = 1; variant attribute y = 2; }
        variation attribute d : Integer { variant attribute x = 1; variant attribute y = 2; }
        assert constraint small { a + b + c + d <= 8 }
    }
    action def Race {
        attribute x : Integer := 1;
        attribute y : Integer := 0;
        assert constraint positive { x > 0 }
        first start; then fork split;
        first split then double; first split then bump; first split then other;
        action double { assign x := 2 * x; }
        action bump { assign x := x + 1; }
        action other { assign y := 1; }
        first double then meet; first bump then meet; first other then meet;
        join meet; then done;
    }
    action def Unordered {
        attribute x : Integer := 1;
        action both { assign x := 2 * x; assign x := x + 1; }
    }
    state def Door {
        attribute pushes : Integer := 0;
        assert constraint gentle { pushes < 2 }
        entry; then shut;
        state shut;
        state ajar;
        state jammed;
        transition first shut accept Go do assign pushes := pushes + 1 then ajar;
        transition first ajar accept Halt then jammed;
    }
    state def Timer {
        attribute ready : Boolean := false;
        entry; then waiting;
        state waiting { entry; then cold; state cold; state warm;
            transition first cold accept after 2 [s] do assign ready := true then warm; }
        state rung;
        transition first waiting accept after 1 [s] if ready then rung;
    }
    part def Post {
        perform action sender { send new Go() to inbox; then send new Go() to inbox; }
        part inbox { perform action taker { accept Halt; then accept Go; } }
    }
    state def Bridge {
        entry; then empty;
        state empty; state north; state south;
        transition first empty then north;
        transition first empty then south;
        transition first north then empty;
        transition first south then empty;
    }
    state def Pumps {
        #Assay::failureMode attribute mainFails : Boolean := false;
        #Assay::failureMode attribute spareFails : Boolean := false;
        entry; then cool;
        state cool;
        #Assay::exceptional state hot;
        transition first cool accept when mainFails and spareFails then hot;
    }
    part def Crate { attribute load : Integer; }
    requirement def Light { subject crate : Crate; require constraint { crate.load <= 10 } }
    requirement def Lighter :> Light { require constraint { crate.load <= 5 } }
    requirement def Empty { subject crate : Crate; require constraint { crate.load == 0 } }
}
