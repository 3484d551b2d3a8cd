// A parcel goes by van or by air, and then the customer is billed.
//
// Look at the outcomes: each is a deadlock, and no bill is ever sent.
// A decision takes one branch, but a join waits for all of them.
package Shipping {
    private import ScalarValues::*;

    action def Deliver {
        attribute cost : Integer := 0;
        attribute billed : Integer := 0;

        first start then route;
        decide route;
        first route then byVan;
        first route then byAir;

        action byVan { assign cost := 5; }
        action byAir { assign cost := 20; }
        first byVan then shipped;
        first byAir then shipped;

        // A merge lets through whichever branch arrives.
        // Fix: change `join` to `merge` below.
        join shipped;
        first shipped then bill;
        action bill { assign billed := cost; }
        first bill then done;
    }
}
