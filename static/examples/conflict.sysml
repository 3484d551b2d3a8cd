// Three teams have each written a requirement on one lamp.
//
// Each can be met alone. `consistency` lets the lamp's own values go, and
// finds that no lamp at all could meet them together. It names only what
// takes part in the conflict: `cheap` is not among them.
package Lighting {
    private import ScalarValues::*;

    part def Lamp {
        attribute watts : Real default 8;
        attribute wattHours : Real default 80;
        attribute price : Real default 12;

        assert constraint tenHours { wattHours == 10 * watts }
    }

    requirement bright {
        subject lamp : Lamp;
        require constraint { lamp.watts >= 8 }
    }

    requirement cheap {
        subject lamp : Lamp;
        require constraint { lamp.price <= 15 }
    }

    requirement small {
        subject lamp : Lamp;
        // Eight watts for ten hours need more than this.
        // Fix: change `60` to `90` below.
        require constraint { lamp.wattHours <= 60 }
    }

    part torch : Lamp;
}
