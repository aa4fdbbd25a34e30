//! P1 to P10.

use vorchess_core::Departure::{Resignation, Time};
use vorchess_core::Player::{Black, White};
use vorchess_core::Variant::{Chess, Vortex, VortexFree};

use super::scene::{Scene, at, start};

/// White to move, with both portals resting so that the list of moves is short.
fn resting(title: &str, board: &str) -> Scene {
    at(title, Vortex, &format!("{board} w KQ - 0 1 Vv"))
}

rule!(p1:
    start("the portals at the start", Vortex).moves().refuse("a2a4 a4a7"),
    resting("White uses Black's portal too", "1k6/8/8/7v/V7/8/8/1K5R").moves().refuse("h1h5"),
);

rule!(p2:
    start("a pawn's way to h6", Vortex).route("a2h6").play("ah6"),
    resting("a rook slides on from the other portal", "1k6/8/8/7v/V7/8/8/RK6").moves().refuse("a1a5"),
    resting("no step comes out off the board", "1k1v4/8/8/8/6V1/6K1/8/8").moves(),
    at("one portal parries a check, the other restores it", Vortex, "1k2r3/8/8/7v/V7/8/8/4K3 w")
        .moves().play("Ve4").play("Ve5"),
);

rule!(p3:
    resting("a knight comes out diagonally", "1k6/8/5v2/3V4/8/2N5/8/1K6").moves().route("c3g7"),
    resting("it cannot come out on the first portal", "1k6/8/8/3V4/2v5/2N5/8/1K6").moves().refuse("c3d5"),
);

rule!(p4:
    resting("a slide stops before its own square", "7k/8/8/V7/8/R7/8/v6K").moves().refuse("a3a3"),
    resting("a pin through the portals", "7K/7N/8/7v/V7/8/8/rk6").moves().refuse("h7f6"),
    resting("kings keep apart through the portals", "8/8/7k/7v/V7/8/K7/8").moves().refuse("a2a3"),
    resting("a capture through the portals", "1k6/7n/8/7v/V7/8/8/RK6").route("a1h7").play("Rxh7"),
);

rule!(p5:
    start("the published fragment: b5 attacks d1", Vortex).play("e4 Ve2 h4 b5 g3").play("bxd1=Q"),
    resting("a double step through the portals promotes", "8/8/1k5v/8/8/4V3/4P3/1K6")
        .moves().refuse("e2h8"),
    resting("a pawn carried back may double-step again", "1k6/4V3/4P3/8/8/8/8/v6K")
        .play("ea2 Kc8").play("a4"),
    resting("en passant without portals", "4k3/8/8/7v/V2p4/8/4P3/4K3").play("e4").moves(),
    resting("none after a double step through them", "4k3/8/8/8/3p4/V7/P3v3/4K3")
        .play("ae4").moves().refuse("d4e3"),
    resting("none by a capture through them", "4k3/8/6p1/7v/3V4/8/4P3/4K3").play("e4").moves(),
);

rule!(p6:
    at("a portal move may not uncover a check", Vortex, "1k2r3/8/8/7v/4V3/8/8/4K3 w")
        .moves().refuse("e4d4 h5h4 e4e8"),
    at("a portal move averts a back-rank mate", Vortex, "R5k1/5ppp/8/7v/1V6/8/8/4K3 b").moves(),
    at("and a stalemate", VortexFree, "k7/2Q5/8/7v/1V6/8/8/4K3 b").moves(),
);

rule!(p7:
    at("a portal rests for one turn", Vortex, "1k6/8/8/7v/V7/8/7P/4K3 w")
        .play("Vc4 Kc8").moves().refuse("c4d4").play("Ke2 Kb8").play("Vd4"),
    at("a free portal never rests", VortexFree, "1k6/8/8/7v/V7/8/7P/4K3 w").play("Vc4 Kc8 Vd4"),
    at("a resting portal averts no mate", Vortex, "R5k1/5ppp/8/7v/1V6/8/8/4K3 b - - 0 1 v").moves(),
);

rule!(p8:
    resting("a portal prevents castling", "4k3/8/8/7v/8/8/8/RV2K2R").moves().refuse("e1c1").play("O-O"),
    resting("so does an attack through the portals", "r3k3/8/8/v7/8/5V2/8/R3K2R").refuse("e1g1"),
    resting("e1g1 that is not castling", "4k3/8/8/8/8/8/8/R2VK2v").route("e1g1").play("e1g1"),
);

rule!(p9:
    at("a portal move counts towards the fifty", Vortex, "4k3/8/8/7v/V7/8/8/R3K3 w - - 99 80").play("Vb4"),
    start("the portals undo pawn moves, and the position repeats", VortexFree)
        .play("e4 Ve6 Ve3 Nf6 e5 Ng8 e4 Nf6 e5 Ng8 e4"),
    resting("two bare kings", "4k3/8/8/7v/V7/8/4q3/4K3").moves().play("Kxe2"),
    resting("a lone knight can mate", "kv6/8/1K6/3N4/8/8/8/7V").play("Nc7"),
    resting("out of time against a bare king", "4k3/8/8/7v/V7/8/8/Q3K3").leave(White, Time),
);

rule!(p10:
    start("a win scores 1", Vortex).play("Ve3 Ve6 dxf7").moves(),
    start("however it comes", Chess).moves().leave(Black, Resignation),
    at("a draw scores a half", Chess, "4k3/8/8/8/8/8/4q3/4KB2 w").play("Bxe2"),
);
