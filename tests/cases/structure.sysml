// Instances, redefinition, subsetting, bindings, enumerations and variants.
package Structure {
    private import ScalarValues::*;
    private import NumericalFunctions::*;
    private import SequenceFunctions::*;
    private import ControlFunctions::*;

    part def Thing {
        attribute own : Real default 1;
        part within : Thing[*];
        attribute total : Real = own + sum(within.total);
    }
    //? run tree => total = 15, branch.total = 12, count = 3, heavy = 1
    //? run tree --set branch.leaf.own=0 => total = 5
    part tree : Thing {
        part branch :> within { :>> own = 2; part leaf :> within { :>> own = 10; } }
        part twigs[2] :> within;
        attribute count = size(within);
        attribute heavy = within->select { in t : Thing; t.total > 5 }->size();
    }

    part def Engine { attribute power default 100; attribute spare = power / 10; }
    part def Car { part engine : Engine; attribute reserve = engine.spare; }
    //? run tuned => reserve = 30
    part tuned : Car { attribute :>> engine.power = 300; }
    //? run again => reserve = 5
    part again :> tuned { part :>> engine { attribute :>> spare = 5; } }

    //? run axle => second = 2, count = 2
    part axle {
        part wheels : Thing[2];
        part left :> wheels = wheels#(1);
        part right :> wheels = wheels#(2) { :>> own = 2; }
        attribute second = wheels#(2).own;
        attribute count = size(subparts);
    }

    //? run sized => total = 3
    //? run sized --set n=5 => total = 5
    part sized { attribute n = 3; part cells : Thing[n]; attribute total = sum(cells.own); }
    //? run crowded => says multiplicity-mismatch
    part crowded { attribute pair : Real[2] = (1, 2, 3); }

    port def Supply { out attribute volts : Real; }
    //? run wired => load.supply.volts = 12, meter = 12
    part wired {
        part source { port supply : Supply { :>> volts = 12; } }
        part load { port supply : ~Supply; }
        flow from source.supply.volts to load.supply.volts;
        attribute meter;
        bind load.supply.volts = meter;
    }
    //? holds merelyConnected => needs-input
    part merelyConnected {
        part source { port supply : Supply { :>> volts = 12; } }
        part load { port supply : ~Supply; }
        connect source.supply to load.supply;
        assert constraint { load.supply.volts == 12 }
    }
    //? run torn => says binding-conflict
    part torn { attribute a = 1; attribute b = 2; bind a = b; }

    enum def Colour { red; green; }
    enum def Level :> Integer { low = 1; high = 10; }
    //? run painted => colour = Colour::green, isRed = false, level = 11, choices = 2
    part painted {
        attribute colour : Colour = Colour::green;
        attribute isRed = colour == Colour::red;
        attribute level = Level::low + Level::high;
        attribute choices = size(all Colour);
    }

    part def Family {
        variation part engine : Engine { variant part small { :>> power = 50; } variant part big { :>> power = 200; } }
        assert constraint strong { engine.power > 100 }
    }
    //? holds Family => violated witnessed
    //? holds chosen => holds observed
    //? run chosen => engine = big, engine.power = 200
    part chosen : Family { part :>> engine = engine::big; }

    // Which kind of engine a definition's part is, only a usage can say.
    part def Diesel :> Engine;
    //? holds Truck => needs-input
    part def Truck { part engine : Engine; assert constraint { engine istype Diesel } }
    //? holds truck => holds observed
    part truck : Truck { part :>> engine : Diesel; }
    // Nor is the size of a collection known in a subject that nothing binds.
    //? holds Empty => needs-input
    requirement def Empty { subject t : Thing; require constraint { t.total > 1 } }

    attribute def Percentage :> Real { assert constraint inRange { self >= 0 and self <= 100 } }
    //? holds gauges => holds observed | violated witnessed
    part gauges { attribute fuel : Percentage = 40; attribute oil : Percentage = 140; }

    //? holds Chain --property next.next.n == 1 => needs-input
    part def Chain { attribute n = 1; part next : Chain; }

    //? run openEnded => says least-size
    part openEnded { part some : Thing[1..4]; attribute count = size(some); }

    metadata def Critical { attribute level : Integer default 1; }
    //? run annotated => isCritical = true, isPlain = false, level = 3, usual = 1, count = 1
    part annotated {
        part brake { @Critical { level = 3; } }
        #Critical part belt;
        part radio;
        attribute isCritical = brake @@ Critical;
        attribute isPlain = radio @ Critical;
        attribute level = (brake meta Critical).level;
        attribute usual = (belt meta Critical).level;
        attribute count = size(brake.metadata);
    }
}
