// Lifts that share one supply. Each asks for it, travels, and hands it back.
package Building {
    private import ScalarValues::*;
    private import SI::*;

    item def Up;
    item def Down;
    item def Request;
    item def Grant;
    item def Release;
    port def SupplyPort {
        out item request : Request;
        in item grant : Grant;
        out item release : Release;
    }

    part def Lift {
        port supply : SupplyPort;
        attribute level : Integer := 0;
        attribute heading : Integer := 0;
        attribute isMoving : Boolean := false;

        exhibit state cabin {
            entry; then resting;
            state resting;
            state closing;
            state asking { entry send new Request() via supply; }
            state moving {
                entry assign isMoving := true;
                exit assign isMoving := false;
            }
            state opening { entry send new Release() via supply; }

            transition first resting accept Up if level < 5 do assign heading := 1 then closing;
            transition first resting accept Down if level > 0 do assign heading := -1 then closing;
            transition first closing accept after 2 [s] then asking;
            transition first asking accept Grant via supply then moving;
            transition first moving accept after 3 [s] do assign level := level + heading then opening;
            transition first opening accept after 2 [s] then resting;
        }
    }

    part def Meter {
        port lift : ~SupplyPort;
        in ref part bank : Bank;

        exhibit state line {
            entry; then idle;
            state idle;
            state queued;
            state powered { entry send new Grant() via lift; }

            transition first idle accept Request via lift then queued;
            transition first queued accept when bank.load < 2 do assign bank.load := bank.load + 1 then powered;
            transition first powered accept Release via lift do assign bank.load := bank.load - 1 then idle;
        }
    }

    part def Bank {
        attribute load : Integer := 0;
    }

    part lifts {
        part bank : Bank;
        part a : Lift;
        part b : Lift;
        part c : Lift;
        part meterA : Meter { in ref part :>> bank = lifts.bank; }
        part meterB : Meter { in ref part :>> bank = lifts.bank; }
        part meterC : Meter { in ref part :>> bank = lifts.bank; }
        connect a.supply to meterA.lift;
        connect b.supply to meterB.lift;
        connect c.supply to meterC.lift;

        assert constraint notAllAtOnce { not (a.isMoving and b.isMoving and c.isMoving) }
    }
}
