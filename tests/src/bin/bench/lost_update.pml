/* `lost_update N` for SPIN, without the final clearing.
   `seen` is global, as it is in the SysML, so that SPIN keeps it once it is dead. */
byte counter;
byte seen[N];

active [N] proctype worker() {
    seen[_pid] = counter;
    d_step { counter = seen[_pid] + 1; assert(counter <= N) }
end:
    false
}
