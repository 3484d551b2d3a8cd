// What cannot be executed is refused by name, and stops only the questions that rest on it.
package Refusals {
    private import ScalarValues::*;

    //? outcomes foreign => none: "python"
    action foreign { action a { language "python" /* x = 1 */ } }
    //? outcomes Recursive => none: contains itself
    action def Recursive { action again : Recursive; }
    //? outcomes ownValue => none: contains itself
    action ownValue { action a { action x = a; } }
    //? outcomes mutualValues => none: contains itself
    action mutualValues { action a { action x = b; } action b { action y = a; } }
    //? outcomes ownState => none: contains itself
    state ownState { entry; then a; state a { state x = a; } }
    //? outcomes ownEntry => none: contains itself
    state ownEntry { entry action e { action x = e; } then s; state s; }
    //? outcomes twinStates => none: the value of another state
    state twinStates { entry; then x; state a; state x = a; }
    //? outcomes waitingEntry => none: cannot wait
    state waitingEntry { entry; then a; state a { entry accept after 1 [SI::s]; } }
    //? outcomes reachingIn => none: not a step of the same body
    action reachingIn { action a { action inner; } action b; first a.inner then b; }
    //? run meddling => none: outside itself
    calc meddling { assign typo.fine := 2; 1 }
    //? holds temporal => none: isDuring
    part temporal { action a; assert constraint { OccurrenceFunctions::isDuring(a) } }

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

    //? outcomes inBody => none: body of a transition
    state inBody { attribute n := 0; entry; then a; state a; state b; transition first a then b { assign n := 1; } }
    //? outcomes withPart => none: behaviour of its own
    action withPart { attribute n := 0; part p { perform action { assign n := 1; } } }

    //? outcomes frozen => none: bound to a value that changes
    action frozen { attribute a := 0; attribute b = a + 1; assign a := 9; then if a < 0 { assign b := 0; } }
    //? outcomes farFlow => none: actions of two parts
    part farFlow {
        part p { perform action a { out o; assign o := 1; } }
        part q { attribute y := 0; perform action b { in i; assign y := i; } }
        flow p.a.o to q.b.i;
    }
}
