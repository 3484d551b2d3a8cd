// A shop sells an electric bike with any of three motors, two batteries
// and two frames. All twelve mixes must work.
//
// Look at `enoughCurrent`, and at its table of mixes. Each part is sound
// alone, and ten mixes are fine. The cargo motor draws more than the
// compact battery can give, whatever the frame.
package BikeShop {
    private import ISQ::*;
    private import SI::*;

    part def Component { attribute mass : MassValue; }
    part def Motor :> Component { attribute draw : ElectricCurrentValue; }
    part def Battery :> Component { attribute limit : ElectricCurrentValue; }

    part def Bike {
        variation part motor : Motor {
            variant part city : Motor { :>> mass = 2 [kg]; :>> draw = 10 [A]; }
            variant part trail : Motor { :>> mass = 3 [kg]; :>> draw = 15 [A]; }
            variant part cargo : Motor { :>> mass = 4 [kg]; :>> draw = 22 [A]; }
        }
        variation part battery : Battery {
            variant part compact : Battery {
                :>> mass = 2 [kg];
                // Give it cells that can feed every motor.
                // Fix: change `18` to `24` below.
                :>> limit = 18 [A];
            }
            variant part touring : Battery {
                :>> mass = 4 [kg];
                :>> limit = 30 [A];
            }
        }
        variation part chassis : Component {
            variant part alloy : Component { :>> mass = 12 [kg]; }
            variant part steel : Component { :>> mass = 16 [kg]; }
        }

        assert constraint enoughCurrent { motor.draw <= battery.limit }
        assert constraint liftable {
            motor.mass + battery.mass + chassis.mass <= 25 [kg]
        }
    }
}
