// A road crosses two railway tracks. Each track reports its trains to a
// controller, which counts them and commands the barrier. The five files
// are one model: this one joins the parts and states what must be true.
//
// Look at the witness of `roadClosed`. One train alone is safe, and so
// are two together. But a train that is announced just after another has
// left finds the barrier rising, and deaf to the command to come down.
// The fix is in barrier.sysml.
package LevelCrossing {
    private import Barriers::*;
    private import Control::*;
    private import Tracks::*;

    part def Crossing {
        part north : Track;
        part south : Track;
        part controller : Controller;
        part barrier : Barrier;

        connect north.sensors to controller.sensors;
        connect south.sensors to controller.sensors;
        connect controller.drive to barrier.drive;

        attribute hasTrain = north.isOnRoad or south.isOnRoad;
    }

    requirement def RoadClosed {
        doc /* The barrier is down while a train is on the road. */
        subject c : Crossing;
        assume constraint { c.hasTrain }
        require constraint { c.barrier.isDown }
    }

    requirement def CountInRange {
        doc /* The controller counts at most one train on each track. */
        subject c : Crossing;
        require constraint {
            c.controller.trains >= 0 and c.controller.trains <= 2
        }
    }

    part crossing : Crossing;
    requirement roadClosed : RoadClosed;
    requirement countInRange : CountInRange;
    part safetyCase {
        satisfy roadClosed by crossing;
        satisfy countInRange by crossing;
    }
}
