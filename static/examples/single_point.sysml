// A reactor has two coolant pumps, so that no single failure overheats it.
//
// Each `#failureMode` may occur at any moment, and then lasts. The fault
// tree shows the least sets of them that lead to the `#exceptional` state.
// Both pumps together are one such set, as intended. The fuse is another.
package Cooling {
    private import ScalarValues::*;
    private import Assay::*;

    state def Coolant {
        #failureMode attribute mainPumpFails : Boolean := false;
        #failureMode attribute sparePumpFails : Boolean := false;
        #failureMode attribute fuseBlows : Boolean := false;

        attribute mainIsDown : Boolean = mainPumpFails or fuseBlows;
        // The spare pump should have a supply of its own.
        // Fix: change `sparePumpFails or fuseBlows` to `sparePumpFails` below.
        attribute spareIsDown : Boolean = sparePumpFails or fuseBlows;

        entry; then onMain;
        state onMain;
        state onSpare;
        #exceptional state overheated;

        transition first onMain accept when mainIsDown then onSpare;
        transition first onSpare accept when spareIsDown then overheated;
    }
}
