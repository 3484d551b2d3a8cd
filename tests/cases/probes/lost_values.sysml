// In each model two declarations speak of one value, and passing over either gives a wrong verdict.
package LostValues {
    private import ScalarValues::*;
    private import NumericalFunctions::*;

    part def Cell { attribute x : Real default 1; }

    //? holds twoDefaults => says binding-conflict
    part twoDefaults { attribute a default 1; attribute b default 9; bind a = b; assert constraint { b < 3 } }
    //? holds twoStarts => says binding-conflict
    part twoStarts { attribute a := 1; attribute b := 9; bind a = b; assert constraint { b < 3 } }
    //? run startOverDefault => a = 9
    part startOverDefault { attribute a default 1; attribute b := 9; bind a = b; }
    //? holds third => says binding-conflict
    part third { attribute a = 1; attribute b = 1; attribute c = 9; bind a = b; bind b = c; assert constraint { c < 3 } }
    //? holds twoGiven --set a=1 --set b=9 => says binding-conflict
    //? holds twoGiven --set a=1 --free b => none: both have a value
    //? holds twoGiven --set a=1 --set b=1 => holds observed
    part twoGiven { attribute a : Real; attribute b : Real; bind a = b; assert constraint { b < 3 } }
    //? run boundToChain => y = 9
    part boundToChain { part cell : Cell; attribute :>> cell.x = 9; attribute y default 2; bind y = cell.x; }
    //? holds boundParts => violated witnessed
    part boundParts { part a : Cell; part b : Cell { :>> x = 9; } bind a = b; assert constraint { a.x < 3 } }
    //? holds rivalParts => none: both have a value
    part rivalParts { part a : Cell { :>> x = 2; } part b : Cell { :>> x = 9; } bind a = b; assert constraint { b.x < 3 } }
    //? holds renamed => none: both a value and a body
    part renamed { part a : Cell; part b ::> a { :>> x = 9; } assert constraint { b.x < 3 } }

    port def Pin { attribute v : Real default 0; }
    port def Plug { port pin : Pin; }
    //? holds delegated => violated witnessed
    part delegated {
        port plug : Plug;
        part inner { port plug : Plug { port :>> pin { :>> v default 9; } } }
        bind plug = inner.plug;
        assert constraint { plug.pin.v < 3 }
    }

    // A binding or a flow counts wherever it is declared.
    //? run fromInside => x = 9
    part fromInside { attribute x default 1; part inner { attribute k = 9; bind x = k; } }
    //? run fromBeside => cell.x = 9
    part fromBeside { part cell : Cell; part other { attribute k = 9; flow from other.k to cell.x; } }
    //? run throughReference => cell.x = 9
    part throughReference { part cell : Cell; part other { ref part r : Cell = cell; attribute k = 9; bind r.x = k; } }
    interface def Wire { end a : Pin; end b : Pin; bind a.v = b.v; }
    //? run byInterface => load.pin.v = 9
    part byInterface {
        part source { port pin : Pin { :>> v = 9; } }
        part load { port pin : Pin; }
        interface : Wire connect source.pin to load.pin;
    }
    connection def Feed { end a : Cell; end b : Cell; flow from a.x to b.x; }
    //? run byConnection => load.x = 9
    part byConnection { part source : Cell { :>> x = 9; } part load : Cell; connection : Feed connect source to load; }
    //? holds fromVariant => none: a variant that is free
    //? holds fromVariant --set v=v::forcing => violated witnessed
    //? holds fromVariant --set v=v::idle => holds observed
    part fromVariant {
        attribute x default 1;
        variation part v { variant part idle; variant part forcing { attribute k = 9; bind x = k; } }
        assert constraint { x < 3 }
    }

    //? holds flowIntoBound => none: bound to another value
    //? holds flowIntoBound --set a.o=1 => holds observed
    part flowIntoBound { part a { attribute o = 9; } part b { attribute i = 1; } flow from a.o to b.i; assert constraint { b.i < 3 } }
    //? holds endsInBody => none: declared in its body
    part endsInBody { attribute o = 9; attribute i default 1; flow f { end ref u ::> o; end ref w ::> i; } assert constraint { i < 3 } }
    item def Fuel { attribute heat default 0; }
    //? holds flowOfItem => violated witnessed
    part flowOfItem {
        part a { item o : Fuel { :>> heat = 9; } }
        part b { item i : Fuel; }
        flow from a.o to b.i;
        assert constraint { b.i.heat < 3 }
    }
    //? outcomes assignedFollower => none: bound to a value that changes
    action assignedFollower { attribute a := 0; attribute b default a; assign a := 9; then if a < 0 { assign b := 0; } }
    //? outcomes assignedTarget => none: bound to a value that changes
    part assignedTarget {
        attribute a := 0; attribute b := 0;
        flow from a to b;
        perform action { assign b := 1; then assign a := 9; }
    }

    // A value must fit each feature that it is the value of.
    //? holds boundNatural => failed: declared Natural
    part boundNatural {
        attribute k : Integer := 1; attribute n : Natural; bind n = k;
        perform action { assign k := -1; }
        assert constraint { n < 5 }
    }
    action def Negative { out y : Natural; assign y := -1; }
    //? run naturalOutput => failed: declared Natural
    action naturalOutput { attribute k : Integer := 0; action step : Negative { out y = k; } }

    // A structured value is copied by `:=` and into an input.
    attribute def Point { attribute x : Integer := 0; }
    //? holds copied --property b.x == 0 => holds proved
    part copied { attribute a : Point; attribute b : Point := a; perform action { assign a.x := 9; } }
    action def Scribble { in p : Point; assign p.x := 9; }
    //? holds passed --property a.x == 0 => holds proved
    part passed { attribute a : Point; perform action : Scribble { in p = a; } }

    part def Base { attribute y default 0; part cell : Cell; }
    part def Left :> Base { :>> y default 1; part :>> cell { attribute tag = 1; } }
    part def Right :> Base { :>> y default 9; part :>> cell { :>> x = 9; } }
    //? holds diamond --property y < 3 => none: inherits a value from both
    //? holds diamond --property cell.x < 3 => none: inherits a body from both
    part diamond : Left, Right;
    //? holds settled --property y < 3 and cell.x == 9 => holds observed
    part settled : Left, Right { :>> y = 2; part :>> cell; }
    part def Chained { part cell : Cell; attribute :>> cell.x default 2; }
    //? run nearer => cell.x = 9
    part nearer : Chained { part :>> cell { :>> x = 9; } }
    //? run qualified => cell.x = 9
    part qualified { part cell : Cell; attribute :>> cell::x = 9; }
    //? run qualifiedByType => cell.x = 9
    part qualifiedByType { part cell : Cell; attribute :>> Cell::x = 9; }

    part def Pack { part cells : Cell[*]; assert constraint { sum(cells.x) < 3 } }
    //? holds redefinedTwice => none: both `a` and `b` redefine
    part redefinedTwice : Pack { part a[1] :>> cells; part b[1] :>> cells { :>> x = 9; } }
    //? holds overfull => says multiplicity-mismatch
    part overfull : Pack { part :>> cells[1]; part a :> cells; part b :> cells; }
    //? holds halfKnown => needs-input
    part halfKnown { attribute all2 : Real[2]; attribute one :> all2 = 1; assert constraint { sum(all2) < 2 } }
    //? holds openSize => holds observed
    part openSize {
        part cells : Cell[1..4]; attribute y := 0;
        perform action { assign y := 1; }
        assert constraint { sum(cells.x) + y < 3 }
    }

    // The order of `--set` does not matter.
    //? run resized --set cells.x=2 --set n=4 => total = 8
    //? run resized --set n=4 --set cells.x=2 => total = 8
    part resized { attribute n = 2; part cells : Cell[n]; attribute total = sum(cells.x); }
    //? run redirected --set box.cells.x=2 --set box.inner.n=4 => none: leads elsewhere
    part redirected { part box { part inner { attribute n = 2; } part cells : Cell[inner.n]; } }

    // What the question gives to a definition, a calc or a requirement reaches its uses.
    calc def Scaled { attribute gain = 1; in x; gain * x }
    requirement small { attribute x; attribute most default 3; require constraint { x < most } }
    //? holds uses --property cell.x < 3 --set Cell::x=9 => violated witnessed
    //? holds uses --property own.x < 3 --set Cell::x=9 => holds observed
    //? holds uses --property cell.x < 3 --free Cell::x => violated witnessed
    //? holds uses --property Scaled(1) < 3 --free Scaled::gain => violated witnessed
    //? holds uses --property small --set small.most=0 => violated witnessed
    //? holds uses --property small --free small.most => violated witnessed
    part uses { attribute x = 1; part cell : Cell; part own : Cell { :>> x = 2; } }
    satisfy small by uses;

    // A behaviour that is declared in one place and runs in another is one behaviour.
    state def Rising { attribute n := 0; entry; then a; state a { entry assign n := 9; } }
    action def Raise { attribute n := 0; assign n := 9; }
    //? holds exhibited => violated witnessed
    part exhibited { state modes : Rising; exhibit modes; assert constraint { modes.n < 3 } }
    //? holds performedInState => violated witnessed
    part performedInState {
        action raise : Raise;
        exhibit state { entry; then a; state a { do raise; } }
        assert constraint { raise.n < 3 }
    }
    //? holds performedTwice => none: several places
    action performedTwice { action raise : Raise; action a { perform raise; } action b { perform raise; } assert constraint { raise.n < 3 } }

    //? outcomes throughAlias => x = 9
    action throughAlias { attribute x := 0; ref attribute r ::> x; assign r := 9; }
    //? outcomes boundToVariable => says assigned-binding
    action boundToVariable { attribute x := 0; attribute r = x; assign r := 9; }

    attribute def Span { attribute length : Real; }
    //? holds unknownSpans => needs-input
    //? holds unknownSpans --set a.length=1 --set b.length=1 => holds observed
    part unknownSpans { attribute a : Span; attribute b : Span; assert constraint { a == b } }
    //? run mean => says sum-of-readings
    calc mean { (10 [SI::'°C_abs'] + 30 [SI::'°C_abs']) / 2 }

    attribute def Flag { attribute isUp : Boolean default true; }
    attribute def Report { attribute flag : Flag { :>> isUp = true; } }
    //? holds narrowed => holds proved
    state narrowed {
        attribute seen := true; assert constraint { seen }
        entry; then idle; state idle; accept r : Report do assign seen := r.flag.isUp then idle;
    }
}
