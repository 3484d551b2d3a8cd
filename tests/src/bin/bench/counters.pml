/* `counters N M` for SPIN: N counters that stop at M - 1, in M^N states. */
byte c[N];

active [N] proctype bump() {
end:
    do
    :: d_step { c[_pid] < M - 1 -> c[_pid]++; assert(c[_pid] < M) }
    od
}
