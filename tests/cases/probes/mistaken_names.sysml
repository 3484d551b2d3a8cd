// In each model a name or a value is not of what its author would take it for.
package MistakenNames {
    private import ScalarValues::*;

    //? holds outerFeature => says outer-redefinition
    part outerFeature { attribute x default 1; part inner { :>> x = 9; } assert constraint { x < 3 } }

    part def Engine { attribute mass default 1; }
    //? holds byDefinition => says definition-value
    part byDefinition { part engine : Engine { :>> mass = 9; } assert constraint { Engine::mass < 3 } }

    part def Car { attribute mass default 2; part engine : Engine { :>> mass = 9; } }
    requirement light { subject engine : Engine; require constraint { engine.mass < 3 } }
    constraint def IsLight { in engine : Engine; engine.mass < 3 }
    //? holds satisfier => says wrong-type
    part satisfier : Car { satisfy light; }
    //? holds innerSubject => says wrong-type
    part innerSubject : Car { satisfy requirement whole { subject car : Car; requirement inner :> light; } }
    //? holds argument => says wrong-type
    part argument { part car : Car; assert constraint { IsLight(car) } }

    enum def Gear { low; high; }
    enum def Beam { low; high; }
    //? holds declared => says type-mismatch
    part declared { attribute gear : Gear = Beam::high; assert constraint { gear != Gear::high } }
    //? holds bound => says type-mismatch
    part bound { attribute gear : Gear; attribute beam = Beam::high; bind gear = beam; assert constraint { gear != Gear::high } }
    //? run assigned => none: a literal of `MistakenNames::Beam`
    action assigned { attribute gear : Gear := Gear::low; assign gear := Beam::high; }
    //? holds compared => says unlike-literals
    part compared { attribute gear : Gear = Gear::high; assert constraint { gear != Beam::high } }
}
