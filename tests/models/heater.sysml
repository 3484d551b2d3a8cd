package Heating {
    private import AnalysisTooling::*;
    private import ISQ::*;
    private import ScalarValues::*;
    private import SI::*;

    action def Warm {
        metadata ToolExecution { toolName = "Thermal"; uri = "plant://tank/1"; }
        in power : PowerValue { @ToolVariable { name = "P"; } }
        in time : DurationValue { @ToolVariable { name = "t"; } }
        out heat : EnergyValue { @ToolVariable { name = "Q"; } }
    }

    analysis def Budget {
        in power : PowerValue default 2000 [W];
        action warm : Warm { in power = Budget::power; in time = 3 [min]; }
        return heat : EnergyValue = warm.heat;
        objective { require constraint { heat <= 400000 [J] } }
    }

    part tank {
        attribute stored : EnergyValue := 0 [J];
        assert constraint safe { stored <= 500000 [J] }
        perform action fill {
            action warm : Warm { in power = 2000 [W]; in time = 3 [min]; }
            then assign stored := stored + warm.heat;
        }
    }
}
