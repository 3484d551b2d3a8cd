// Two tills each sell a ticket: read the count, then write it back
// plus one. Assay tries every order of the four steps.
//
// Look at the outcomes, and open the one where `sold` is 1. Both tills
// read before either wrote, so one sale is lost.
package TicketOffice {
    private import ScalarValues::*;

    action def SellTwo {
        attribute sold : Integer := 0;
        attribute seenByA : Integer := 0;
        attribute seenByB : Integer := 0;

        first start then split;
        fork split;

        first split then readA;
        action readA { assign seenByA := sold; }
        then action writeA { assign sold := seenByA + 1; }
        first writeA then gather;

        // Let B read only once A has written. One outcome is left.
        // Fix: change `split` to `writeA` below.
        first split then readB;
        action readB { assign seenByB := sold; }
        then action writeB { assign sold := seenByB + 1; }
        first writeB then gather;

        join gather;
        first gather then done;
    }
}
