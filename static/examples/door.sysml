// A lift and its door. Assay tries every order of the signals below.
// It finds two faults. Mend them, and watch the verdicts change.
package Lift {
    private import ScalarValues::*;

    item def Call;
    item def Floor;
    item def Close;
    item def Shut;
    item def Jam;
    item def Reset;

    state def Controller {
        attribute doorOpen : Boolean := false;
        attribute moving : Boolean := false;

        assert constraint shutWhileMoving { not (moving and doorOpen) }

        entry; then service;
        state service {
            entry; then parked;
            state parked { entry assign doorOpen := false; }
            state travelling {
                entry assign moving := true;
                exit assign moving := false;
            }
            state boarding { entry assign doorOpen := true; }
            state closing;

            transition first parked accept Call then travelling;
            transition first travelling accept Floor then boarding;
            transition first boarding accept Close then closing;
            transition first closing accept Shut then parked;
            // Is the door shut yet?
            // Fix: change `transition` to `// transition` below.
            transition first closing accept Call then travelling;
        }

        state halted;
        state testing;
        transition first service.closing accept Jam then halted;
        transition first halted accept Reset then testing;
        transition first testing accept Jam then halted;
        // Nothing leads back to service.
        // Fix: change `// transition` to `transition` below.
        // transition first testing accept Shut then service;
    }
}
