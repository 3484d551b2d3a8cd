// Numbers, strings, sequences, records and units.
package Values {
    private import ScalarValues::*;
    private import SequenceFunctions::*;
    private import ControlFunctions::*;
    private import RealFunctions::*;
    private import TrigFunctions::*;
    private import ISQ::*;
    private import SI::*;

    //? run numbers => half = 3.5, whole = 3, rest = -1, power = 0.125, grouped = 512, signed = 4
    //? run numbers => low = -3, near = 3, least = 2, root = 1.5, divisor = 6, chosen = 7
    part numbers {
        attribute half = 7 / 2;
        attribute whole : Integer = 6 / 2;
        attribute rest = -7 % 3;
        attribute power = 2 ** -3;
        attribute grouped = 2 ** 3 ** 2;
        attribute signed = -2 ** 2;
        attribute low = floor(-2.5);
        attribute near = round(2.5);
        attribute least = min(2, abs(-3));
        attribute root = sqrt(2.25);
        attribute divisor = RationalFunctions::gcd(12, -18);
        attribute chosen = null ?? 7;
    }

    //? holds trigonometry => holds observed
    constraint trigonometry { abs(cos(90 ['°'])) < 1e-15 and 1 ['°'] == 60 ['′'] and abs(deg(arctan(1)) - 45) < 1e-9 and cos(0) == 1 }

    //? run Whole --arg 2.5 => failed: Integer
    calc def Whole { in x; return : Integer = x; }
    //? run countDown => failed: Natural
    action countDown { attribute n : Natural := 1; assign n := n - 1; then assign n := n - 1; }
    //? run mistyped => says type-mismatch
    action mistyped { attribute flag : Boolean := true; assign flag := 3; }
    //? run circle => says circular-value
    part circle { attribute a = b + 1; attribute b = a; }

    //? run strings => joined = "ab", count = 5, middle = "él", before = true, shown = "3.5", read = 42
    part strings {
        attribute joined = "a" + "b";
        attribute count = StringFunctions::Length("héllo");
        attribute middle = StringFunctions::Substring("héllo", 2, 3);
        attribute before = "apple" < "banana";
        attribute shown = RealFunctions::ToString(3.5);
        attribute read = IntegerFunctions::ToInteger("42");
    }

    //? run sequences => evens = (2, 4), odds = (1, 3), squares = (1, 4, 9, 16), total = 10, folded = 24
    //? run sequences => every = true, some = false, firstBig = 3, top = 16, rest = (2, 3, 4), final = 4
    //? run sequences => inner = (2, 3), more = (1, 2, 3, 4, 9), fewer = (1, 4), shared = 3, has = true, added = 10
    part sequences {
        attribute xs : Integer[*] = (1, 2, 3, 4);
        attribute evens = xs->select { in x; x % 2 == 0 };
        attribute odds = xs->reject { in x; x % 2 == 0 };
        attribute squares = xs.{ in x; x * x };
        attribute total = sum(xs);
        attribute folded = xs->reduce { in a; in b; a * b };
        attribute added = xs->reduce '+';
        attribute every = xs->forAll { in x; xs->exists { in y; x + y == 5 } };
        attribute some = xs->exists { in x; x > 4 };
        attribute firstBig = xs->selectOne { in x; x > 2 };
        attribute top = xs->maximize { in x; x * x };
        attribute rest = tail(xs);
        attribute final = last(xs);
        attribute inner = subsequence(xs, 2, 3);
        attribute more = xs->including(9);
        attribute fewer = xs->excluding((2, 3));
        attribute shared = intersection(xs, (3, 7));
        attribute has = xs->includes(2);
    }
    //? run Pick --arg 4 => failed: range
    calc def Pick { in i; (10, 20, 30)#(i) }

    attribute def Point { attribute x : Real; attribute y : Real default 0; }
    calc def Shifted { in p : Point; return : Point { :>> x = p.x + 1; :>> y = p.y; } }
    //? run records => sameValue = true, shiftedX = 3, xs = (1, 2)
    part records {
        attribute origin : Point { :>> x = 2; }
        attribute sameValue = origin == new Point(x = 2);
        attribute shiftedX = Shifted(origin).x;
        attribute xs = (new Point(1, 5), new Point(2, 6)).x;
    }
    //? run copying => seen = 1, now = 9
    action copying {
        attribute p : Point := new Point(1, 1);
        attribute q : Point := p;
        attribute seen : Real; attribute now : Real;
        assign p.x := 9; then assign seen := q.x; then assign now := p.x;
    }

    //? run quantities => speed = 90 [km/h], ratio = 2000, area = 6 [m^2], side = 3 [m], inMetres = 1500 [m]
    //? run quantities => warmer = 25 [°C_abs], gap = 5 [K], masses = 1250 [g], nothing = 2 [kg], energy = 9 [J]
    part quantities {
        attribute speed = 180 [km] / 2 [h];
        attribute ratio = 2 [km] / 1 [m];
        attribute area = 2 [m] * 3 [m];
        attribute side = sqrt(9 [m^2]);
        attribute inMetres = QuantityCalculations::ConvertQuantity(1.5 [km], m);
        attribute warmer = 20 ['°C_abs'] + 5 [K];
        attribute gap = 25 ['°C_abs'] - 20 ['°C_abs'];
        attribute masses = sum((250 [g], 1 [kg]));
        attribute nothing = 0 + 2 [kg];
        attribute energy : EnergyValue = 0.5 * 2 [kg] * 3 [m/s] ** 2;
    }
    //? run accumulate => total = 1500 [g]
    action accumulate { attribute total := 0; for each in (500 [g], 1 [kg]) { assign total := total + each; } }
    calc def Twice { in x; 2 * x }
    //? run eachUnit => mass = 2 [kg], length = 6 [mm]
    part eachUnit { attribute mass = Twice(1 [kg]); attribute length = Twice(3 [mm]); }
    //? run Halved --arg 8 [kg] --arg 3 => result = 1 [kg]
    calc def Halved { in x; in n : Integer; if n == 0 ? x else Halved(x, n - 1) / 2 }
    //? run apples => says dimension-mismatch
    calc apples { 1 [kg] + 1 [m] }
    //? run declared => says dimension-mismatch
    calc declared { return : MassValue = 3 [s]; }
    attribute <pc> percent : MeasurementReferences::DimensionOneUnit { :>> unitConversion { :>> conversionFactor = 0.01; } }
    attribute dozenMetres : LengthUnit = 12 * m;
    //? holds ownUnits => holds observed
    constraint ownUnits { 50 [pc] * 10 [kg] == 5 [kg] and 2 [dozenMetres] == 24 [m] }

    // An attribute that is never needed is never worked out.
    //? run Guarded --arg 0 => result = 0
    calc def Guarded { in d; attribute inverse = 1 / d; if d == 0 ? 0 else inverse }
    //? run Endless => none: steps
    calc def Endless { attribute i := 0; while true { assign i := 1 - i; } i }
    //? run vectors => result = 16
    calc vectors { VectorFunctions::norm((3, 4)) + VectorFunctions::inner((1, 2), (3, 4)) }
    //? run imaginary => result = -7
    calc imaginary { ComplexFunctions::re(ComplexFunctions::rect(3, 4) * ComplexFunctions::rect(3, 4)) }

    calc def OrSeven { in x : Integer[0..1]; x ?? 7 }
    //? run leftOut => seven = 7, two = 2
    part leftOut { attribute seven = OrSeven(); calc given : OrSeven { in x = 2; } attribute two = given.result; }

    // A number too small for a float is not taken for zero.
    //? holds neverZero => holds observed
    constraint neverZero {
        (1/3) ** 1000 > 0 and (-1/3) ** 1001 < 0 and (1/3) ** (10 ** 9) > 0 and Assay::exp(-1000) > 0
        and Assay::exp(-700) * -Assay::exp(-700) < 0 and Assay::exp(-700) / Assay::exp(700) > 0
        and (1/3) ** 600 * (1/3) ** 600 > 0 and 0 * Assay::exp(-1000) == 0 and 0 / Assay::exp(1) == 0
    }
}
