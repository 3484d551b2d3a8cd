// An airliner is fuelled for a three-hour flight, with a reserve.
//
// Look at `enoughFuel`. As bare numbers, 16000 covers the 15500 that
// are needed. But the plan is in kilograms, and the load was weighed in
// pounds. Assay converts units, and finds less than half the fuel.
package Fuelling {
    private import ISQ::*;
    private import SI::*;
    private import USCustomaryUnits::lb;

    part def Flight {
        attribute duration : DurationValue = 3 [h];
        attribute burn : MassFlowRateValue = 4500 [kg] / 1 [h];
        attribute reserve : MassValue = 2000 [kg];
        attribute needed : MassValue = burn * duration + reserve;

        // Fix: change `[lb]` to `[kg]` below.
        attribute loaded : MassValue = 16000 [lb];

        assert constraint enoughFuel { loaded >= needed }
    }
}
