// A city van must meet a stricter requirement than other vans do.
//
// `CityVan` is written with one clause, and has two: a requirement that
// specialises another inherits its clauses. The list of contracts shows
// where each comes from. The van is slow enough, and fails all the same.
package Vans {
    private import ISQ::*;
    private import SI::*;

    part def Van {
        attribute mass : MassValue;
        attribute topSpeed : SpeedValue;
    }

    requirement def LightVan {
        subject v : Van;
        require constraint weight { v.mass <= 1500 [kg] }
    }

    requirement def CityVan :> LightVan {
        require constraint speed { v.topSpeed <= 30 [m / s] }
    }

    part van : Van {
        // Fix: change `1600` to `1450` below.
        attribute :>> mass = 1600 [kg];
        attribute :>> topSpeed = 25 [m / s];
        satisfy requirement forTown : CityVan;
    }
}
