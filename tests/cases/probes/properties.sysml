// Does the check engine see a property become false? In every action below it does become false.
package P {
    private import ScalarValues::*;
    //? holds Plain => violated witnessed
    action def Plain { attribute x : Integer := 0; constraint zero { x == 0 }
        first start; then action a { assign x := 1; } then done; }
    //? holds plainUsage => violated witnessed
    action plainUsage { attribute x : Integer := 0; constraint zero { x == 0 }
        first start; then action a { assign x := 1; } then done; }
    //? holds Bound => violated witnessed
    action def Bound { attribute x : Integer = 0; constraint zero { x == 0 }
        first start; then action a { assign x := 1; } then done; }
    //? holds Asserted => violated witnessed
    action def Asserted { attribute x : Integer := 0; assert constraint zero { x == 0 }
        first start; then action a { assign x := 1; } then done; }
    //? holds Req => violated witnessed
    action def Req { attribute x : Integer := 0; requirement zero { require constraint { x == 0 } }
        first start; then action a { assign x := 1; } then done; }
    part def Box { attribute x : Integer := 0; attribute y : Integer := 0;
        constraint zero { x == 0 } constraint xFirst { x >= y } constraint yFirst { y >= x }
        action go { first start; then action a { assign x := 1; } then done; }
        action both { fork f; join j; action a { assign x := 1; } action b { assign y := 1; }
            first start then f; first f then a; first f then b; first a then j; first b then j; first j then done; }
    }
    //? holds box.go --property zero => violated witnessed
    //? holds box.both => violated witnessed | violated witnessed | violated witnessed
    //? holds box --property zero => says not-run
    part box : Box;
    //? holds Machine => violated witnessed
    state def Machine { attribute x : Integer := 0; constraint zero { x == 0 }
        entry; then s0; state s0; state s1;
        transition first s0 accept after 1 [SI::s] do assign x := 1 then s1; }
    attribute def Tick;
    // Two transitions compete at time zero in an exhibited machine: x ends as 1 or 2.
    //? holds coin => violated witnessed
    part coin { attribute x : Integer := 0; constraint notTwo { x != 2 }
        exhibit state m { entry; then s0; state s0 { entry send new Tick() to coin; } state s1;
            transition first s0 accept Tick do assign x := 1 then s1;
            transition first s0 accept Tick do assign x := 2 then s1; } }
}
