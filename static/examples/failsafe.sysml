// A drone that loses its radio link hovers, then circles to find it
// again. The pilot should always be able to get it back.
//
// Look at the diagram under "Can it get stuck?". Every state has a way
// out, so none looks like a dead end. Yet `hovering` and `circling` lead
// only to each other: together they are a trap.
package Failsafe {
    private import SI::*;

    item def TakeOff;
    item def Land;
    item def LinkLost;
    item def LinkFound;

    state def FlightModes {
        // From wherever it is, some way leads back to the ground.
        @Assay::PropertyPattern {
            pattern = "recovery";
            p = "state landed";
        }

        entry; then landed;
        state landed;
        state piloted;
        state hovering;
        state circling;

        transition first landed accept TakeOff then piloted;
        transition first piloted accept Land then landed;
        transition first piloted accept LinkLost then hovering;
        transition first hovering accept after 10 [s] then circling;
        // With the link back, the pilot should have control.
        // Fix: change `hovering` to `piloted` below.
        transition first circling accept LinkFound then hovering;
    }
}
