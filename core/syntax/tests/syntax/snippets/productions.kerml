// The productions of the KerML grammar that the standard library seldom uses.
namespace Relationships {
    type all A [1] specializes B disjoint from C unions D, E intersects F differences G;
    class X conjugates Y;
    specialization g subtype A specializes B;
    subclassifier A :> B;
    typing f typed by B;
    subset a.b subsets c;
    redefinition a redefines b;
    conjugation c conjugate A ~ B;
    disjoining d disjoint A from B.c;
    inverting i inverse a of b;
    featuring t of y by C;
    featuring y by C;
    feature f ~ g chains a.b inverse of h featured by A, B;
    multiplicity many [1..*];
    multiplicity few subsets many;
}

assoc struct Features {
    const end [1] feature a;
    end x [0..1] feature y : Y;
    member feature m;
    var feature part : state;
    portion p : S;
    composite step s;
    abstract #M feature all r;
    #M t;
    @M { feature x = 1; y = 2; }
    connector c from a ::> x to b;
    connector all a to b;
    connector n : N ([1] a, [0..1] b);
    connector = c { }
    binding a = b;
    binding ab : B of a = b;
    succession a then b;
    succession s [1] first a then b;
    succession flow a.b to c.d;
    flow f of T from a.b to c.d;
    inv false i { x > 0 }
    expr e { in x; return r : R; x.{ in a; a + 1 } }
}
