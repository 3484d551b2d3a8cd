// The first train to come lowers the barrier, and the last to go raises it.
package Control {
    private import ScalarValues::*;
    private import Signals::*;

    part def Controller {
        port sensors : ~SensorPort;
        port drive : DrivePort;
        attribute trains : Integer := 0;

        exhibit state logic {
            entry; then quiet;
            state quiet { entry assign trains := 0; }
            state guarding {
                entry action {
                    assign trains := 1;
                    then send new Lower() via drive;
                }
                then counting;
                state counting;
                transition first counting accept Announced via sensors
                    do assign trains := trains + 1 then counting;
                transition first counting accept Cleared via sensors
                    if trains > 1
                    do assign trains := trains - 1 then counting;
            }
            transition first quiet accept Announced via sensors
                then guarding;
            transition first guarding accept Cleared via sensors
                if trains == 1 do send new Raise() via drive then quiet;
        }
    }
}
