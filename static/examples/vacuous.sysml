// When a boiler's pressure is high, its relief valve must be open.
//
// Look at `relief`: it is neither true nor false, but vacuous. Its
// assumption is never met, so it has checked nothing. A tool that called
// this a pass would hide the real fault, which the first fix uncovers.
package Heating {
    private import ScalarValues::*;

    item def Heat;
    item def Cool;

    requirement def Relief {
        subject b : Boiler;
        // The gauge counts in bar, and this limit was written in kPa.
        // Fix: change `300` to `3` below.
        assume constraint { b.pressure >= 300 }
        require constraint { b.isValveOpen }
    }

    part def Boiler {
        attribute pressure : Integer := 1;
        // The valve opens one step too late.
        // Fix: change `>` to `>=` below.
        attribute isValveOpen : Boolean = pressure > 3;

        exhibit state burner {
            entry; then running;
            state running;
            transition first running accept Heat if pressure < 4
                do assign pressure := pressure + 1 then running;
            transition first running accept Cool if pressure > 1
                do assign pressure := pressure - 1 then running;
        }
    }

    part boiler : Boiler;
    requirement relief : Relief;
    part review { satisfy relief by boiler; }
}
