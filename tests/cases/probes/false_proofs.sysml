// Each model invites one wrong verdict.
package Probe {
    //? holds Masked => holds observed | holds observed
    //? holds Masked --set x=6 => violated witnessed | violated witnessed
    part def Masked {
        attribute x : Real = 1.0;
        assert constraint first1 { x <= 5.0 }
        assert constraint second1 { x <= 5.0 }
    }
    //? holds AlreadyBroken => violated witnessed | violated witnessed
    part def AlreadyBroken {
        attribute x : Real = 10.0;
        assert constraint a { x <= 5.0 }
        assert constraint b { x <= 6.0 }
    }
    part def Box { attribute x : Real = 1.0; }
    //? holds Box --property Contradictory => vacuous: never
    requirement def Contradictory {
        subject b : Box;
        assume constraint { b.x > 1.0 and b.x < 0.0 }
        require constraint never { b.x >= 100.0 }
    }
    //? holds Box --property LowMode => holds observed
    requirement def LowMode {
        subject b : Box;
        assume constraint { b.x >= 0.0 and b.x <= 1.0 }
        require constraint low { b.x <= 2.0 }
    }
    //? holds Box --property HighMode => vacuous: never
    //? holds Box --property HighMode --set x=7 => violated witnessed
    requirement def HighMode {
        subject b : Box;
        assume constraint { b.x >= 5.0 and b.x <= 9.0 }
        require constraint high { b.x <= 6.0 }
    }
    //? holds Box --property Notch => holds observed
    //? holds Box --property Notch --set x=41.375 => violated witnessed
    requirement def Notch {
        subject b : Box;
        assume constraint { b.x >= 0.0 and b.x <= 100.0 }
        require constraint outside { b.x < 41.37 or b.x > 41.38 }
    }
    //? holds Units => holds observed
    part def Units {
        attribute m : Real = 1500.0 [SI::g];
        assert constraint light { m <= 2.0 [SI::kg] }
    }
    //? holds Decimal => holds observed
    part def Decimal {
        attribute x : Real = 0.1;
        assert constraint sum { x + 0.2 <= 0.3 }
    }
    //? holds Unencodable => holds observed | holds observed
    //? holds Unencodable --set x=1.5 => holds observed | violated witnessed
    part def Unencodable {
        attribute x : Real = 1.0;
        assert constraint fine { x * 0.0 <= 1.0 }
        assert constraint wavy { sin(x) <= 0.9 }
    }
    //? holds Lock --property StaysShut => violated witnessed
    state def Lock {
        attribute opened : Integer := 0;
        entry; then s0;
        state s0; state s1; state s2; state s3; state s4; state s5;
        state s6 { entry assign opened := 1; }
        transition first s0 accept a then s1;
        transition first s1 accept b then s2;
        transition first s2 accept c then s3;
        transition first s3 accept d then s4;
        transition first s4 accept b then s5;
        transition first s5 accept a then s6;
        transition first s1 accept a then s0; transition first s1 accept c then s0; transition first s1 accept d then s0;
        transition first s2 accept a then s0; transition first s2 accept b then s0; transition first s2 accept d then s0;
        transition first s3 accept a then s0; transition first s3 accept b then s0; transition first s3 accept c then s0;
        transition first s4 accept a then s0; transition first s4 accept c then s0; transition first s4 accept d then s0;
        transition first s5 accept b then s0; transition first s5 accept c then s0; transition first s5 accept d then s0;
    }
    //? holds Counter --property StaysShut => violated witnessed
    state def Counter {
        attribute opened : Integer := 0;
        attribute n : Integer := 0;
        entry; then s;
        state s;
        state full { entry assign opened := 1; }
        transition first s accept tick if n < 25 do assign n := n + 1 then s;
        transition first s accept tick if n >= 25 then full;
    }
    //? holds Choice --property StaysShut => violated witnessed
    state def Choice {
        attribute opened : Integer := 0;
        entry; then s;
        state s; state good;
        state bad { entry assign opened := 1; }
        transition first s accept go then good;
        transition first s accept go then bad;
    }
    //? holds TimerOnly --property StaysShut => violated witnessed
    state def TimerOnly {
        attribute opened : Integer := 0;
        entry; then s;
        state s;
        state bad { entry assign opened := 1; }
        transition first s accept after 5.0 then bad;
    }
    //? holds Transient --property StaysShut => violated witnessed
    state def Transient {
        attribute opened : Integer := 0;
        entry; then s;
        state s;
        state bad { entry assign opened := 1; exit assign opened := 0; }
        transition first s accept go then bad;
        transition first bad then s;
    }
    requirement def StaysShut {
        attribute opened : Integer;
        require constraint shut { opened == 0 }
    }
    //? holds Lock --property Misspelt => says unbound-requirement
    requirement def Misspelt {
        attribute opnd : Integer;
        require constraint shut { opnd == 0 }
    }
    part def M { attribute mass : Real; }
    part def Light :> M { attribute :>> mass = 1.0; }
    part def Heavy :> M { attribute :>> mass = 9.0; }
    variation part def MChoice :> M { variant part light : Light; variant part heavy : Heavy; }
    //? holds InlineVariation => violated witnessed
    //? holds InlineVariation --set a=a::a1 --set b=b::b2 => holds observed
    //? holds InlineVariation --set a=a::a2 --set b=b::b2 => violated witnessed
    part def InlineVariation {
        variation part a : M { variant part a1 : Light; variant part a2 : Heavy; }
        variation part b : M { variant part b1 : Light; variant part b2 : Heavy; }
        assert constraint budget { a.mass + b.mass <= 12.0 }
    }
    part def Pair { part a : MChoice; part b : MChoice; }
    //? holds NestedVariation --set pair.a=MChoice::heavy --set pair.b=MChoice::heavy => violated witnessed
    part def NestedVariation {
        part pair : Pair;
        assert constraint budget { pair.a.mass + pair.b.mass <= 12.0 }
    }
    //? holds OnePoint --set a=MChoice::light => holds observed
    part def OnePoint { part a : MChoice; assert constraint budget { a.mass <= 5.0 } }
    //? holds AssumeKeyword --set a=MChoice::light --set b=MChoice::light => holds observed | holds observed
    part def AssumeKeyword {
        part a : MChoice; part b : MChoice;
        assert constraint budget { a.mass + b.mass <= 12.0 }
        assert not constraint neverLight { a.mass + b.mass <= 1.0 }
    }
}
