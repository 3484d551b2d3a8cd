// A keypad should lock after three wrong codes in a row.
//
// Look at the witness of `threeTries`: a fourth guess is let through.
// A guard is read before its transition's effect, so it sees the count
// without the present guess. Both guards share the mistake.
package Keypad {
    private import ScalarValues::*;

    item def RightCode;
    item def WrongCode;
    item def Shut;
    item def MasterKey;

    state def Lock {
        attribute misses : Integer := 0;
        assert constraint threeTries { misses <= 3 }

        entry; then ready;
        state ready;
        state open { entry assign misses := 0; }
        state locked;

        transition first ready accept RightCode then open;
        transition first open accept Shut then ready;
        transition first locked accept MasterKey then open;

        // Mend this guard first. Now the two overlap, and "Can it get
        // stuck?" finds a choice that nobody meant to leave open.
        // Fix: change `>= 3` to `>= 2` below.
        transition first ready accept WrongCode if misses >= 3
            do assign misses := misses + 1 then locked;
        // Fix: change `< 3` to `< 2` below.
        transition first ready accept WrongCode if misses < 3
            do assign misses := misses + 1 then ready;
    }
}
