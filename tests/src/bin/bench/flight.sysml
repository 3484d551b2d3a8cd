package Flight {
    private import ScalarValues::*;

    // Seconds in the air, found second by second. Heavier craft drain the battery faster.
    calc def Endurance {
        in mass : Integer;
        in charge : Integer;
        attribute left : Integer := 1000 * charge;
        attribute seconds : Integer := 0;
        while left > 0 {
            assign left := left - 200 - mass;
            assign seconds := seconds + 1;
        }
        return : Integer = seconds;
    }

    calc def Hover {
        in mass : Real;
        in charge : Real;
        return : Real = 3600 * charge / (9.81 * mass + 12);
    }
}
