// Spellings that are not standard. Each runs with a warning, and strict mode refuses it.
package Leniency {
    //? run unimported => result = 1001 [ms]
    //? run unimported --strict => none: import
    calc unimported { return : DurationValue = 1 [ms] + sqrt(1) * 1 [s]; }

    //? outcomes arrows --events launch => in c
    //? outcomes arrows => says non-standard-syntax
    //? outcomes arrows --strict => none: not standard
    state arrows { initial s; state a; state b; state c; transition s -> a; transition a -> b; transition first b accept launch then c; }

    //? outcomes noEntry => says no-entry-succession
    //? outcomes noEntry --strict => none: does not say where it starts
    state noEntry { state a; state b; }

    attribute def Signal { attribute n; }
    //? outcomes noNew => got.s = Signal(n = 3)
    //? outcomes noNew --strict => none: new
    action noNew { send Signal(3); then action got accept s : Signal; }

    //? run four => total = 8
    //? run four => says collection-as-value
    //? run four --strict => none: collection
    part four { part motors[4] { attribute mass = 2; } attribute total = 4 * motors.mass; }
    //? run unequal => says several-values
    part unequal { attribute masses = (1, 2); attribute total = 4 * masses; }

    //? outcomes bareTime => says time-without-unit
    action bareTime { accept after 5; }

    calc def Digits { in a; in b; 10 * a + b }
    //? run Swapped --arg 1 --arg 2 => result = 21
    calc def Swapped { in a; in b; calc d : Digits { in a = b; in b = a; } d }

    part def Fixed { attribute m = 10; }
    //? run rebound => m = 1
    //? run rebound --strict => none: bound with
    part rebound : Fixed { :>> m = 1; }
}
