// What the parts of the crossing say to each other.
package Signals {
    item def Announced;
    item def Cleared;
    port def SensorPort {
        out item announced : Announced;
        out item cleared : Cleared;
    }

    item def Lower;
    item def Raise;
    port def DrivePort {
        out item lower : Lower;
        out item raise : Raise;
    }
}
