library package Assay {
    doc /* What Assay adds to the standard library. Any SI prefix on a common unit symbol,
         * as in `ms` or `kWh`, is a member too. */

    private import ScalarValues::*;
    private import SI::*;

    metadata def PropertyPattern {
        doc /* A temporal property of a behaviour. */
        attribute pattern : String;
        attribute scope : String[0..1];
        attribute p : String[0..1];
        attribute q : String[0..1];
        attribute r : String[0..1];
        attribute s : String[0..1];
        attribute n[0..1];
    }

    metadata def FairnessAssumption {
        doc /* What an endless run may not put off for ever. */
        attribute strength : String[0..1];
        attribute fair : String[0..1];
    }

    metadata def FaultHypothesis {
        doc /* How many faults a cut set may combine. */
        attribute maxOrder : Natural default 2;
    }

    metadata def Evidence {
        doc /* The record of an earlier verdict. */
        attribute record : String[0..1];
    }

    metadata def <exceptional> ExceptionalOutcome;
    metadata def <failureMode> FailureMode;

    attribute e : Real;

    calc def exp { in x : Real; return : Real; }
    calc def ln { in x : Real; return : Real; }
    calc def log { in x : Real; in base : Real[0..1]; return : Real; }
    calc def log2 { in x : Real; return : Real; }
    calc def log10 { in x : Real; return : Real; }
    calc def pow { in x : Real; in y : Real; return : Real; }
    calc def ceil { in x : Real; return : Integer; }
    calc def asin { in x : Real; return : Real; }
    calc def acos { in x : Real; return : Real; }
    calc def atan { in x : Real; return : Real; }
    calc def atan2 { in y : Real; in x : Real; return : Real; }

    attribute <Wh> 'watt hour' : EnergyUnit = W * h;
    attribute <Ah> 'ampere hour' : ElectricChargeUnit = A * h;
}

library package SysproseVerification {
    doc /* The annotations, under the name that Sysprose's models use. */
    public import Assay::PropertyPattern;
    public import Assay::FairnessAssumption;
    public import Assay::FaultHypothesis;
    public import Assay::Evidence;
    public import Assay::ExceptionalOutcome;
    public import Assay::exceptional;
    public import Assay::FailureMode;
    public import Assay::failureMode;
}

library package OpenSysMLMathFunctions {
    doc /* The functions, under the name that OpenSysML's models use. */
    public import Assay::exp;
    public import Assay::ln;
    public import Assay::log;
    public import Assay::atan2;
}
