// Each model is sound, and close to one that is refused or violated.
package FalseAlarms {
    private import ScalarValues::*;
    private import NumericalFunctions::*;

    // What compares a part with its snapshot is not judged again in that snapshot.
    part def Lander { attribute fuel default 5; snapshot landed { :>> fuel = 0; } }
    //? holds compared => holds observed
    part compared : Lander { assert constraint { landed.fuel < fuel } }
    //? holds computed => holds observed | holds observed
    part computed : Lander { attribute burnt = fuel - landed.fuel; assert constraint { burnt > 0 } }
    part def Probe :> Lander;
    requirement burns { subject craft : Probe; require constraint { craft.landed.fuel < craft.fuel } }
    //? holds satisfying --property burns => holds observed
    part satisfying : Probe;
    satisfy burns by satisfying;

    // A calc that is only called is not judged on its defaults.
    calc def Inverse { in x default 0; assert constraint { x > 0 } return y = 1 / x; }
    //? holds called => holds observed
    part called { calc inverse : Inverse; assert constraint { inverse(2) < 1 } }
    //? holds read => violated witnessed
    part read { calc inverse : Inverse; attribute shown = inverse.y; }

    //? outcomes countdown => left = 0, most = 2
    action countdown { attribute most := 2; attribute left = most; while left > 0 { assign left := left - 1; } }

    attribute def Point { attribute x : Real; attribute y : Real; }
    //? holds partlyKnown => holds observed
    part partlyKnown { attribute a : Point { :>> x = 1; } attribute b : Point = a; assert constraint { a == b and a != null } }

    part def Cell { attribute x default 1; }
    part def Left :> Cell { :>> x default 2; }
    part def Right :> Cell { :>> x default 2; }
    //? run agreeing => x = 2
    part agreeing : Left, Right;

    //? run sameSource => b = 1
    //? holds rivalSources => says binding-conflict
    part def Fed { attribute one = 1; attribute a : Integer; attribute b : Integer; flow from one to a; bind a = b; }
    part sameSource : Fed { flow from one to b; }
    part rivalSources : Fed { attribute two = 2; flow from two to b; assert constraint { b < 2 } }

    constraint def IsLow { in cell : Cell; cell.x < 3 }
    //? holds subsetArgument => violated witnessed
    part subsetArgument {
        part own : Cell { :>> x := 1; }
        perform action { assign own.x := 9; }
        assert constraint low : IsLow { in cell :> own; }
    }

    //? holds wideSubset => holds proved
    part wideSubset {
        attribute y := 1; attribute three : Real[3];
        attribute pair : Real[2] :> three = (y, y); attribute last :> three = y;
        perform action { assign y := 2; }
        assert constraint { sum(three) < 7 }
    }

    //? holds annotatedEnd => holds observed
    part annotatedEnd {
        part p : Cell; part q : Cell;
        connection { end a ::> p { attribute weight = 2; } end b ::> q; assert constraint { a.x == b.x } }
    }

    //? run joinedFlows => n = 1
    part joinedFlows {
        item a; item b; item both; flow from a to both; flow from b to both;
        port outlet; attribute n := 0;
        perform action { send 1 via outlet; then assign n := 1; }
    }
}
