// The barrier flashes its lights for 10 s, and takes 10 s to move.
package Barriers {
    private import ScalarValues::*;
    private import SI::*;
    private import Signals::*;

    part def Barrier {
        port drive : ~DrivePort;
        attribute isDown : Boolean := false;

        exhibit state arm {
            entry; then up;
            state up;
            state flashing;
            state falling;
            state down {
                entry assign isDown := true;
                exit assign isDown := false;
            }
            state rising;

            transition first up accept Lower via drive then flashing;
            transition first flashing accept after 10 [s] then falling;
            transition first falling accept after 10 [s] then down;
            transition first down accept Raise via drive then rising;
            transition first rising accept after 10 [s] then up;
            // A message that the present state does not accept is lost.
            // Fix: change `// transition` to `transition` below.
            // transition first rising accept Lower via drive then flashing;
        }
    }
}
