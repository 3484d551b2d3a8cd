// Each model asserts something false, in a place or a way that invites passing over it.
package LostClaims {
    private import ScalarValues::*;

    part def Tank { attribute level default 1; }
    requirement def Low { subject t : Tank; require constraint { t.level < 3 } }
    requirement low : Low;

    part def Denying { attribute x = 5; assert not constraint big { x > 3 } }
    //? holds stillDenying => violated witnessed
    part stillDenying : Denying { constraint :>> big { doc /* Only a note is added. */ } }

    part def Guarded :> Tank { attribute limit default 9; attribute twice = 2 * level; assert constraint safe { twice < limit } }
    //? holds sliced --property safe => holds observed | violated witnessed | holds observed
    //? holds sliced --property safe --set limit=11 => holds observed | holds observed | holds observed
    part sliced : Guarded { timeslice late { :>> level = 5; snapshot drained { :>> level = 0; } } }
    //? holds annotatedSlice --property safe => holds observed
    part annotatedSlice : Guarded { timeslice late { attribute hour = 23; } }
    //? holds typedSlice --property safe => holds observed | violated witnessed
    part typedSlice : Guarded { :>> limit = 3; timeslice late : Guarded { :>> level = 2; } }
    //? holds satisfiedOnce --property low => violated witnessed
    part satisfiedOnce : Tank { snapshot late { :>> level = 5; } }
    satisfy low by satisfiedOnce;
    //? holds boundInSlice --property late => none: an end of a connector
    part boundInSlice : Tank {
        attribute shown; bind shown = level; assert constraint { shown < 3 }
        timeslice late { :>> level = 5; }
    }

    item def Fuel { attribute heat default 1; assert constraint cool { heat < 3 } }
    //? holds inPort => violated witnessed
    part inPort { port inlet { in item fuel : Fuel { :>> heat = 9; } } }
    //? holds inAllocation => violated witnessed
    part inAllocation { part a : Tank; part b : Tank; allocation allocate a to b { assert constraint { a.level < b.level } } }
    //? holds inAlias => none: stands for another
    part inAlias { part a : Tank { :>> level = 9; } part b : Guarded = a; }
    //? holds inForeignState => none: "C"
    state inForeignState { attribute x := 0; assert constraint { x < 3 } entry; then a; state a { language "C" /* x = 9; */ } }

    calc def Split { in x; out half = x / 2; out rest = x - half; assert constraint { x < 3 } }
    //? holds inCalc => violated witnessed
    part inCalc { calc split : Split { in x = 5; } }
    calc def Count { in n; attribute x := 0; for i in 1..n { assign x := i; assert constraint { x < 3 } } x }
    //? run inLoop => failed: x < 3
    calc inLoop { Count(9) }
    //? run shortLoop => result = 2
    calc shortLoop { Count(2) }
    analysis def Echo { in x; assert constraint { x < 3 } return y = x; }
    //? run inCalledCase => failed: x < 3
    calc inCalledCase { Echo(x = 5) }
    //? holds inInnerCase => violated witnessed
    analysis inInnerCase { attribute x = 9; analysis inner { assert constraint { x < 3 } return r = x; } return r = 1; }

    attribute def Load :> ISQ::MassValue { assert constraint { num > 0 } }
    calc def Twice { in load : Load; 2 * load }
    //? run inParameterType => failed: num > 0
    calc inParameterType { Twice(-1 [SI::kg]) }
    //? run fitsParameterType => result = 2 [kg]
    calc fitsParameterType { Twice(1 [SI::kg]) }

    attribute def Coded { attribute code : Integer; assert constraint { code < 3 } }
    enum def Grade :> Coded { enum fine { :>> code = 1; } enum poor { :>> code = 9; } }
    //? holds inLiteral => holds observed | violated witnessed
    part inLiteral { attribute a : Grade = Grade::fine; attribute b : Grade = Grade::poor; attribute c : Grade = Grade::poor; }

    requirement def NotNine { subject t : Tank; require constraint { t.level != 9 } }
    requirement def Shallow { attribute level; require constraint { level < 3 } }
    //? holds farm => violated witnessed | violated witnessed
    part farm {
        part tanks : Tank[2]; part a :> tanks; part b :> tanks { :>> level = 9; }
        satisfy requirement notNine : NotNine by tanks;
        satisfy requirement shallow : Shallow by tanks;
    }

    requirement def Below { subject t : Tank; attribute most default 3; require constraint { t.level < most } }
    //? holds pair => holds observed
    //? holds pair --set below.most=1 => violated witnessed
    part pair { part tanks : Tank[2]; satisfy requirement below : Below by tanks; }

    //? holds asserting --property low => violated witnessed
    part asserting : Tank { :>> level = 9; assert low; }
    //? holds aboutNothing => says unbound-subject
    part aboutNothing { part tank : Tank { :>> level = 9; } requirement own : Low; }

    // Neither is judged on the defaults of the definition.
    requirement def ByType { subject t : Tank; require constraint { Tank::level < 3 } }
    constraint def IsLow { in t : Tank; t.level < 3 }
    //? holds full --property ByType => violated witnessed
    //? holds full --property unbound => needs-input
    part full : Tank { :>> level = 9; assert constraint unbound : IsLow; }
}
