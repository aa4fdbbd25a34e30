//! T1 to T7.

use vorchess_core::Departure::{Resignation, Time};
use vorchess_core::Player::{Black, Red, White};
use vorchess_core::Position;
use vorchess_core::Variant::VorChess3;

use super::scene::{Scene, at, from, start};

/// Rings 5 to 1, and the turn field.
fn rings(title: &str, rings_and_turn: &str) -> Scene {
    at(title, VorChess3, &format!("1/{rings_and_turn} - - 0 1"))
}

const BLACK_IS_MATED: &str = "c3 l4 Ns3 Qa4 Kl2 t4 Qxl4";

rule!(t1:
    start("three armies, all alike", VorChess3).moves(),
    rings("the last file is y, and touches a", "24/24/23~P/P23/4K7k7~K3 Wbr").moves(),
);

rule!(t2:
    from("Red drew first, then Black", Position::with_order([Red, Black, White]).unwrap())
        .moves().refuse("e2e4").play("u4 m4 e4"),
);

rule!(t3:
    rings("either opponent's attack binds the king", "3r1~R18/24/4K19/24/12k7~K3 Wrb").moves(),
    rings("White uncovers Black's attack on Red, and Black may not take the king",
        "8r15/8N15/8~K15/24/4K7k11 Wbr")
        .play("Ng5").refuse("i5i3").play("Kl1").moves(),
    rings("mate is judged on the player's own turn, so Black can still lift it",
        "24/6n17/12R11/~P~K22/4KR6k11 Wbr")
        .play("Rf2").play("Nxf2").moves(),
);

rule!(t4:
    start("the king goes and the army stays", VorChess3).play(BLACK_IS_MATED).refuse("i2i3"),
    rings("dead men attack nothing, and are safe only in the Castle",
        "24/4~Q19/4K12R6/24/12k4~N6 Wb")
        .moves().refuse("r3r1"),
    rings("dead men do not bar the Vortex", "K18~P4/17~N6/24/24/12k11 Wb").moves(),
    rings("they prevent promotion only on its space", "P16P6/24/4K19/24/12k4~N6 Wb")
        .moves().refuse("r5@q"),
    rings("one move puts two players out", "3Q2K17/24/7R16/2k17~K3/24 bWr").play("Qa2"),
);

rule!(t5:
    rings("the first king in wins, and stalemated Black stays",
        "K23/11R1R10/R23/12k11/20~K3 Wbr")
        .play("K@").moves(),
    start("the last one left wins", VorChess3).play(BLACK_IS_MATED).play("Kt2 Qxt4").moves(),
);

rule!(t6:
    rings("with three in, a stalemated player is out", "24/R10R1R10/24/12k11/4K15~K3 Wbr").play("Ra3"),
    rings("with two left, stalemate draws", "24/R10R1R10/24/12k11/4K19 Wb").play("Ra3").moves(),
    start("a player resigns in place of a move", VorChess3).leave(Red, Resignation).play("e4 m4").moves(),
    start("two give up, and the third wins at once", VorChess3).leave(Red, Time).leave(Black, Resignation),
    at("fifty moves by each of three", VorChess3, "1/24/24/24/24/4K7k7~K3 Wbr - - 149 60").play("Kd1"),
);

rule!(t7:
    start("the last opponent is mated: 1 point", VorChess3)
        .play("c3 l4 Ns3 Qa4 Kl2").leave(Red, Resignation).moves().play("Qxl4"),
    start("the last opponent resigns: 2 points", VorChess3).play(BLACK_IS_MATED).leave(Red, Resignation),
);
