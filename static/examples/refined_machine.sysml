// The outline of a laser cutter says that it cuts only once it is armed.
// The detailed machine adds a warm-up, and claims to refine the outline.
//
// States that both have must follow one another as they do in the outline.
// `warming` is the detailed machine's own, so the outline waits meanwhile.
// Look at the pair at which the outline can no longer follow.
package Cutter {
    private import ModelingMetadata::*;

    item def Start;
    item def Ready;
    item def Fire;
    item def Stop;

    state def Outline {
        entry; then idle;
        state idle;
        state armed;
        state cutting;

        transition first idle accept Start then armed;
        transition first armed accept Fire then cutting;
        transition first armed accept Stop then idle;
        transition first cutting accept Stop then idle;
    }

    state def Detailed {
        entry; then idle;
        state idle;
        state warming;
        state armed;
        state cutting;

        transition first idle accept Start then warming;
        transition first warming accept Ready then armed;
        // Firing a cold laser should only cancel the warm-up.
        // Fix: change `cutting` to `idle` below.
        transition first warming accept Fire then cutting;
        transition first armed accept Fire then cutting;
        transition first cutting accept Stop then idle;
    }

    #refinement dependency Detailed to Outline;
}
