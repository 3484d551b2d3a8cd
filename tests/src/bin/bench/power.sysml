package Drive {
    private import ISQ::*;
    private import SI::*;

    // What the motors must give, with a fifth lost on the way to the wheels.
    calc def Power {
        in force : ForceValue;
        in speed : SpeedValue;
        return : PowerValue = force * speed / 0.8;
    }
}
