// A rover's parts are bought against contracts. Are those enough?
//
// With today's values every requirement is true. `refine` asks about every
// battery and motor that would meet its contract. The motor's promise has
// a condition, and the battery's contract is too weak to discharge it.
package RoverPower {
    private import ISQ::*;
    private import SI::*;

    part def Battery {
        attribute voltage : ElectricPotentialValue default 24 [V];
        attribute available : PowerValue default 200 [W];
        satisfy requirement supply : Supply;
    }

    part def Motor {
        attribute voltage : ElectricPotentialValue;
        attribute draw : PowerValue default 120 [W];
        satisfy requirement thrift : Thrift;
    }

    part def Rover {
        part battery : Battery;
        part motor : Motor;
        // A `bind` makes the two one quantity. A `connect` would not.
        bind battery.voltage = motor.voltage;
        satisfy requirement budget : Budget;
    }

    requirement def Supply {
        subject b : Battery;
        // Fix: change `18` to `22` below.
        require constraint { b.voltage >= 18 [V] }
        require constraint { b.available >= 180 [W] }
    }

    requirement def Thrift {
        subject m : Motor;
        assume constraint { m.voltage >= 20 [V] }
        require constraint { m.draw <= 150 [W] }
    }

    requirement def Budget {
        subject r : Rover;
        require constraint { r.motor.draw <= r.battery.available }
    }
}
