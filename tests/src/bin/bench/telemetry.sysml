// Instruments that each sample, filter and report, and a recorder that acknowledges each report.
package Spacecraft {
    private import ScalarValues::*;

    item def Report { attribute reading : Integer; }
    item def Ack;
    port def LinkPort {
        out item report : Report;
        in item ack : Ack;
    }

    part def Instrument {
        port link : LinkPort;
        attribute raw : Integer := 0;
        attribute filtered : Integer := 0;

        exhibit state cycle {
            entry; then sampling;
            state sampling;
            state filtering;
            state reporting { entry send new Report(filtered) via link; }

            transition first sampling do assign raw := 0 then filtering;
            transition first sampling do assign raw := 1 then filtering;
            transition first filtering do assign filtered := (filtered + raw) % 2 then reporting;
            transition first reporting accept Ack via link then sampling;
        }
    }

    part def Recorder {
        port one : ~LinkPort;
        port two : ~LinkPort;
        port three : ~LinkPort;
        port four : ~LinkPort;
        attribute stored : Integer := 0;

        exhibit state tape {
            entry; then ready;
            state ready;
            state dumping { entry assign stored := 0; }

            transition first ready accept r : Report via one
                do action { assign stored := stored + r.reading; then send new Ack() via one; } then ready;
            transition first ready accept r : Report via two
                do action { assign stored := stored + r.reading; then send new Ack() via two; } then ready;
            transition first ready accept r : Report via three
                do action { assign stored := stored + r.reading; then send new Ack() via three; } then ready;
            transition first ready accept r : Report via four
                do action { assign stored := stored + r.reading; then send new Ack() via four; } then ready;
            transition first ready accept when stored >= 3 then dumping;
            transition first dumping then ready;
        }
    }

    part payload {
        part camera : Instrument;
        part radar : Instrument;
        part lidar : Instrument;
        part magnetometer : Instrument;
        part recorder : Recorder;
        connect camera.link to recorder.one;
        connect radar.link to recorder.two;
        connect lidar.link to recorder.three;
        connect magnetometer.link to recorder.four;

        assert constraint fitsTheTape { recorder.stored <= 3 }
    }
}
