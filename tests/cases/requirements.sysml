// Constraints, requirements, satisfaction and cases.
package Requirements {
    private import ScalarValues::*;
    private import TradeStudies::*;
    private import VerificationCases::*;

    part def Rover { attribute mass : Real; attribute speed : Real default 2; part arm { attribute reach = 1; } }
    requirement def Light { subject r : Rover; attribute limit default 100; require constraint { r.mass <= limit } }
    requirement def Quick :> Light { require constraint { r.speed >= 3 } }
    requirement def LongArm { subject a; require constraint { 1 >= 1 } }
    requirement whole {
        subject r : Rover;
        requirement : Light { :>> limit = 50; }
        requirement whenFast { subject r : Rover; assume constraint { r.speed > 5 } require constraint { r.mass < 1 } }
    }

    //? holds small => holds observed | violated witnessed | holds observed | holds observed
    //? holds small --property Quick => violated witnessed
    //? holds small --property whole --set speed=6 => violated witnessed
    part small : Rover { :>> mass = 40; }
    requirement light : Light;
    requirement quick : Quick;
    satisfy light by small;
    satisfy quick by small;
    satisfy whole by small;
    assert not satisfy requirement notQuick : Quick by small;

    //? holds selfSatisfying --property satisfy requirement : Light => violated witnessed
    part selfSatisfying : Rover { :>> mass = 400; satisfy requirement : Light; }

    constraint def Below { in x; in limit; x < limit }
    //? holds denied => holds observed | violated witnessed
    part denied {
        assert not constraint : Below { in x = 5; in limit = 3; }
        assert not constraint { Below(1, 3) }
    }

    // A clause in prose keeps a requirement from holding, and not from failing.
    //? holds Mixed --set x=1 => none: prose
    //? holds Mixed --set x=-1 => violated witnessed
    requirement def Mixed { attribute x; require constraint { x > 0 } require constraint { doc /* And be quiet. */ } }

    analysis def Momentum {
        subject r : Rover;
        objective { require constraint { result < 100 } }
        action square { in v = r.speed; out p = r.mass * v; }
        return result = square.p;
    }
    //? run ofSmall => result = 80
    //? holds ofSmall => holds observed
    analysis ofSmall : Momentum { subject r = small; }

    //? run stepwise => result = 6
    //? holds stepwise => violated witnessed
    analysis stepwise {
        action add { out total := 0; for i in 1..3 { assign total := total + i; } }
        objective { require constraint { add.total == 0 } }
        return result = add.total;
    }

    //? run lightest => result = small
    analysis lightest : TradeStudy {
        subject : Rover[2] = (selfSatisfying, small);
        objective : MinimizeObjective;
        calc :>> evaluationFunction { in part candidate :>> alternative : Rover; return :>> result = candidate.mass; }
        return part :>> selectedAlternative : Rover;
    }

    verification def Weighing {
        subject r : Rover;
        objective { verify light; }
        return verdict : VerdictKind = PassIf(light(r));
    }
    //? holds passing => holds observed | holds observed
    //? run passing => result = VerdictKind::pass
    verification passing : Weighing { subject r = small; }
    //? holds failing => violated witnessed | violated witnessed
    verification failing : Weighing { subject r = selfSatisfying; }
    //? holds onTheBench => not-performed
    verification onTheBench : Weighing { subject r = small; @VerificationMethod { kind = VerificationMethodKind::test; } }

    // A requirement on a part is checked at each step of the part's behaviour.
    //? holds loading --property light => violated witnessed
    part loading : Rover { :>> mass := 90; perform action { assign mass := 120; then assign mass := 90; } }
    satisfy light by loading;

    //? holds inState => holds proved | violated witnessed
    state inState {
        attribute n : Integer := 0;
        entry; then a;
        state a { assert constraint { n == 0 } }
        transition first a do assign n := 1 then b;
        state b { assert constraint { n == 0 } }
    }
    //? holds inStep => violated witnessed
    action inStep { attribute n := 0; action a { assert constraint { n == 0 } assign n := 1; } then assign n := 0; }

    // A constraint on an output waits until there is one, but not beyond the end.
    //? holds Successor --arg 1 => holds proved
    //? holds Successor --arg 5 => violated witnessed
    //? holds Successor --arg 0 => needs-input
    action def Successor { in x; out y; assert constraint { y > x and y < 5 } if x > 0 { assign y := x + 1; } }

    calc def Root { in x; assert constraint { x >= 0 } RealFunctions::abs(x) }
    //? run misuse => failed: x >= 0
    calc misuse { Root(-1) }

    part victim { attribute n := 0; assert constraint { n < 1 } }
    //? holds intruder => violated witnessed
    part intruder { perform action { assign victim.n := 1; } }

    action def Next { in v; out o = v + 1; assert constraint { o < 3 } }
    //? holds counting => violated witnessed
    action counting { attribute i := 0; while i < 3 { action step : Next { in v = i; } then assign i := step.o; } }
}
