// A parcel's postage should never be less than it costs to carry.
//
// `noLoss` holds, but look at its strength: it is only observed, for the
// one weight written here. To ask about every weight, press "Ask your
// own…", choose "Does it always hold?", type `weight` under Free, and
// press Ask. The solver finds a narrow band that loses money.
//
// After the fix, the same question is proved. No number of samples
// could tell you that.
package Postage {
    private import ScalarValues::*;

    part def Parcel {
        // In kilograms.
        attribute weight : Real default 2;
        attribute cost : Real = 2 + 0.8 * weight;

        // The flat rate reaches a little too far.
        // Fix: change `5.1` to `5` below.
        attribute isFlatRate : Boolean = weight <= 5.1;
        attribute price : Real = if isFlatRate ? 6 else 1 + weight;

        assert constraint noLoss { price >= cost }
    }
}
