// Cars queue at both ends of a one-lane bridge. Whenever it is empty, a
// controller lets one end go. The south end should get its turn.
//
// Look at the witness: it is a loop, in which north goes every time.
// Nothing is stuck and nothing unsafe happens, yet south starves.
//
// The model does not say how the controller chooses. A fairness
// assumption does, and the real controller must then live up to it.
package Bridge {
    private import SI::*;

    state def Controller {
        // Each time that the bridge is empty, south goes sooner or later.
        @Assay::PropertyPattern {
            pattern = "response";
            p = "state empty";
            s = "state southGoes";
        }

        @Assay::FairnessAssumption {
            fair = "state empty";
            // Weak fairness grants only what stays possible without a
            // break, and south's chance is gone while north crosses.
            // Strong fairness grants what is possible again and again.
            // Fix: change `weak` to `strong` below.
            strength = "weak";
        }

        entry; then empty;
        state empty;
        state northGoes;
        state southGoes;

        transition first empty then northGoes;
        transition first empty then southGoes;
        transition first northGoes accept after 20 [s] then empty;
        transition first southGoes accept after 20 [s] then empty;
    }
}
