// A thermostat takes a temperature and a setpoint, and drives a heater.
//
// Every port is wired, so a list of dangling ports would show nothing.
// `signature` follows what depends on what, and finds an input that
// influences no output. It cannot tell whether the port or the formula is
// the one to change. The other parts have no interior, and are not judged.
package Heating {
    private import ScalarValues::*;

    port def Level { out attribute value : Real; }

    part def Sensor { port reading : Level; }
    part def Dial { port setting : Level; }
    part def Heater { port power : ~Level; }

    part def Thermostat {
        port measured : ~Level;
        port wanted : ~Level;
        port demand : Level {
            // Fix: change `20` to `wanted.value` below.
            out attribute :>> value = 20 - measured.value;
        }
    }

    part def Room {
        part sensor : Sensor;
        part dial : Dial;
        part thermostat : Thermostat;
        part heater : Heater;

        connect sensor.reading to thermostat.measured;
        connect dial.setting to thermostat.wanted;
        connect thermostat.demand to heater.power;

        attribute fuse : Real = 13;
        attribute current : Real = 9;
        assert constraint withinTheFuse { current <= fuse }
    }
}
