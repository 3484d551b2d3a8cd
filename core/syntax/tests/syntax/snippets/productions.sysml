// The productions of the SysML grammar that everyday models seldom use.
standard library package Annotations {
    comment note /* Named. */
    comment about note /* Aimed. */
    comment <n> other about note, Annotations locale "en" /* Both. */
    doc locale "fi" /* Kuvaus. */
    locale "en" /* Bare. */
    rep code language "c" /* x++; */
    language "c" /* x--; */
    doc /* The next name is not this one's. */ speed : Real;
    private import all A::*::**;
    public import $::A::b { /* Why. */ }
    private import A::**[@Safe][not @Old];
    alias <v> velocity for speed;
    filter @Safe and (as Safe).isRequired;
    #refinement dependency d from a, b to c;
    dependency a to b { /* Why. */ }
}

library #tag package Metadata {
    abstract metadata def Level;
    #tag def Extended;
    private ref #tag #other tagged;
    abstract #tag bare;
    #tag metadata Level { rank = a::b; ref :>> x = 1; inner { z = 2; } :>> q = 1; }
    metadata m : Level about a, b;
    metadata <s> n typed by Level;
    @ : Level;
    #tag enum def Size :> Real { small : Size = 1; #tag enum big = 2; = 3; enum = 4; <h> huge; }
}

package Structure {
    individual def One;
    individual #tag def Two;
    connection def Link {
        end;
        end plain[1] : T;
        end [1] item carried : T { @Level; }
        end owner [0..*] ref owned :>> target;
        end ref pinned ::> a :> b;
        end #tag tagged;
        end port1 [1] port p => a.b;
    }
    part whole {
        in derived abstract constant ref attribute all_prefixes[*] ordered nonunique default := 1;
        port p defined by ~P;
        binding b : B bind a = c;
        connect (a, b, c);
        connection c : C connect (x ::> a, y references b);
        interface i : I connect [1] a ::> b.c to [2] d;
        interface a.b to c.d;
        interface (a, b);
        allocation x : A allocate l ::> a to r ::> b;
        message : M from a to b;
        message of m : M = x from a to b;
        flow of [1] T from a.b to c.d;
        flow :>> f;
        succession flow a.b to c.d;
        succession flow g of T[1] from a.b to c.d;
        succession s : S [1] first [0..1] a then [1] b;
        event a.b[1] :>> e;
        then event occurrence o;
        then message n;
        then [1] individual snapshot last;
        then private action tidy;
    }
    variation part def Choice { variant a; variant a.b : T { } variant part c; variant perform d; }
}

package Behavior {
    action steps {
        private first start;
        then merge again;
        then accept Go;
        then accept tick after 10 [s];
        then accept at new Clock::Instant("noon");
        then send new Go() via port1 to b;
        then decide;
        if ready then again;
        else done;
        action post send { in :>> payload = 1; }
        action relay send via this to a.b;
        action stop terminate post;
        public succession s first a if x == 0 then b;
        if x < 0 { } else if x == 0 action zero { } else { }
        if x { }
        else b;
        action spin while x > 0 { } until y;
        loop action turn { } until y;
        for n : Integer in (1, 2) { }
        #tag fork split { in a; }
        [1] then b;
        assign f(x).y := 1 { }
        then terminate;
    }
    state def Machine parallel {
        entry assign a.n := 0;
        then state idle;
        accept g : Go via p if g.ok do action1 then busy;
        transition accept Stop then done;
        do sense { out t; }
        exit action tidy send x to y;
        transition idle then busy;
        transition : T first a.b do then c;
        transition first a do action x accept Go { } then b { }
    }
    calc def Sum {
        in calc term { x }
        return part :>> result;
        x->select { in a; a > 1 }.b#(1, 2)[m] + all T - x.metadata.y + (1,) + () + f(a = 1, b::c = 2)
    }
    constraint { @Safe }
    constraint { x [m] > 1 and x meta M == x @@ M }
}

package Requirements {
    requirement def <'1'> Light {
        subject :>> s = x;
        actor #tag pilot;
        stakeholder owner;
        assume #tag constraint c;
        require #tag g;
        require r[0..*] { in x = 1; }
        frame worry;
        frame concern cost : C { subject; }
        verify requirement : R;
    }
    part q { not satisfy r by p; assert not satisfy r by q.r; assert satisfy requirement s; assert not c; }
    use case def Fly { objective :>> o : O; include use case u : U; then include a.b[0..*] { actor a = b; } }
    view def Plan { render rendering r : R[0..1]; filter @Safe; }
    view plan { expose P::*; expose Q::**[@Safe]; render r { view :>> c[1] { render x; } } }
}
