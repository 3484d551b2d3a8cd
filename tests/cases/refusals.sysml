// What cannot be executed is refused by name, and stops only the questions that rest on it.
package Refusals {
    private import ScalarValues::*;

    //? outcomes foreign => none: "python"
    action foreign { action a { language "python" /* x = 1 */ } }
    //? outcomes Recursive => none: contains itself
    action def Recursive { action again : Recursive; }
    //? outcomes waitingEntry => none: cannot wait
    state waitingEntry { entry; then a; state a { entry accept after 1 [SI::s]; } }
    //? outcomes reachingIn => none: not a step of the same body
    action reachingIn { action a { action inner; } action b; first a.inner then b; }
    //? run meddling => none: outside itself
    calc meddling { assign typo.fine := 2; 1 }
    //? holds temporal => none: isDuring
    part temporal { action a; assert constraint { OccurrenceFunctions::isDuring(a) } }
    //? holds patterned => none: PropertyPattern
    state patterned { @Assay::PropertyPattern { attribute pattern = "absence"; attribute p = "state a"; } entry; then a; state a; }

    //? holds typo --property sound => holds: true
    //? holds typo --property unsound => none: mispelt
    part typo {
        attribute fine = 1;
        attribute wrong = mispelt + 1;
        constraint sound { fine == 1 }
        constraint unsound { wrong == 2 }
    }

    //? holds halfRun --property fixed => holds: true
    //? holds halfRun --property moving => none: "python"
    //? reach halfRun => none: "python"
    part halfRun {
        attribute mass = 3; attribute level := 0;
        constraint fixed { mass < 5 }
        constraint moving { level == 0 }
        perform action { language "python" /* level = 1 */ }
    }
}
