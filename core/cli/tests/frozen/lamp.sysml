package Lamp {
    private import ScalarValues::*;
    private import SI::*;
    item def Press;
    state def Switch {
        attribute presses : Integer := 0;
        assert constraint few { presses < 2 }
        entry; then dark;
        state dark;
        state lit;
        transition first dark accept Press if presses < 3 do assign presses := presses + 1 then lit;
        transition first lit accept after 5 [s] then dark;
    }
    part shade {
        attribute watts : Real = 40;
        attribute colour : Integer = 3;
        assert constraint cool { 2 * watts <= 100 }
    }
}
