// A pump counts its hours of work on a display with four digits.
//
// `fitsDisplay` holds, but look at its strength: it is bounded. The quick
// search that runs as you type stopped early, and claims nothing about
// what comes later. Select it and press "Search further": the display
// overflows after 10,000 hours, more than a year into service.
//
// After the fix, press it again. The search now comes back to a state
// that it has seen, so it has seen them all, and that is a proof.
package HourMeter {
    private import ScalarValues::*;
    private import SI::*;

    state def Meter {
        attribute hours : Integer := 0;
        assert constraint fitsDisplay { hours <= 9999 }

        entry; then counting;
        state counting;
        transition first counting accept after 1 [h]
            // Roll over to zero, as an odometer does.
            // Fix: change `hours + 1` to `(hours + 1) % 10000` below.
            do assign hours := hours + 1 then counting;
    }
}
