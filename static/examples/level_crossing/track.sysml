// A train may come at any time. It reaches the road 30 s after the first
// sensor, and has passed the second 10 s later.
package Tracks {
    private import ScalarValues::*;
    private import SI::*;
    private import Signals::*;

    item def Train;

    part def Track {
        port sensors : SensorPort;
        attribute isOnRoad : Boolean := false;

        exhibit state traffic {
            entry; then clear;
            state clear;
            state nearing;
            state passing {
                entry assign isOnRoad := true;
                exit assign isOnRoad := false;
            }
            transition first clear accept Train
                do send new Announced() via sensors then nearing;
            transition first nearing accept after 30 [s] then passing;
            transition first passing accept after 10 [s]
                do send new Cleared() via sensors then clear;
        }
    }
}
