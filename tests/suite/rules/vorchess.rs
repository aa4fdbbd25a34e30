//! V1 to V15.

use vorchess_core::Departure::{Forfeit, Resignation, Time};
use vorchess_core::Player::{Black, White};
use vorchess_core::Variant::VorChess;

use super::scene::{Scene, at, start};

/// White to move, on rings 5 to 1.
fn rings(title: &str, rings: &str) -> Scene {
    at(title, VorChess, &format!("1/{rings} w - - 0 1"))
}

rule!(v1:
    rings("a file has five rings, then the Vortex", "16/16/16/16/RK9k4")
        .moves().route("a1@").refuse("a1a6"),
);

rule!(v2:
    rings("p touches a, and there is no q", "16/16/K15/16/11k4").moves().refuse("a3q3"),
);

rule!(v3: start("White begins, and every first move goes inward", VorChess).moves());

rule!(v4:
    rings("a rook goes either way round, but not full circle", "16/16/R3P11/16/4K6k4")
        .moves().route("a3f3").refuse("a3a3 a3b4"),
    rings("a bishop wraps and does not bounce", "16/16/16/B15/4K6k4").moves().refuse("a2c2"),
    rings("a knight leaps across the seam", "16/16/N15/16/4K6k4").moves(),
    rings("one rook checks both ways round, so no block helps", "16/16/K7r7/4R11/11k4")
        .moves().refuse("e2e3"),
    rings("a piece is pinned the long way round", "16/16/KP1r11N/16/11k4").moves().refuse("p3o5"),
);

rule!(v5:
    rings("knights enter from rings 4 and 5", "5N10/N15/9N6/16/4K6k4").moves().refuse("j3@"),
    rings("three ways in are one move, and none leads out", "Q15/8p7/16/16/4K6k4")
        .moves().refuse("a5i4"),
    rings("one open diagonal is enough", "16/1P14/B15/16/4K6k4").route("a3@"),
);

rule!(v6:
    rings("a rook that enters is gone", "16/16/R15/16/4K6k4").play("R@"),
    rings("entering is forced when nothing else is legal", "7P8/1r13r/8r7/K15/11k4").moves(),
);

rule!(v7:
    rings("steps, double steps and captures", "16/2p4P8/4n10p/P1P1P11/4K6k4")
        .moves().refuse("a2b3 c2c4 e2e3 e2e4 h4@"),
    rings("no en passant", "16/16/16/Pp14/4K6k4").play("a4").refuse("b2a3"),
    rings("no castling", "16/16/16/16/R3K2R3k4").refuse("e1g1 e1c1"),
);

rule!(v8:
    rings("promotion is optional, and needs its space", "P1P1P11/16/16/9p6/4K6k4")
        .moves().refuse("e5@q a5@k").play("a@=Q j3").refuse("c5@q"),
    rings("one knight anywhere prevents it", "P15/16/16/16/4K4n1k4").moves().refuse("a5@q"),
);

rule!(v9:
    rings("nothing in the Castle is captured or checked", "16/16/4r4R6/16/4K4n1k4")
        .moves().refuse("j3j1"),
);

rule!(v10:
    rings("the Castle neither checks nor defends", "16/16/11K4/11p4/10kq4").moves().play("Kxl2"),
    rings("nothing captures from the Castle", "16/16/16/4n11/3QK6k4").refuse("e1e2 d1e2"),
);

rule!(v11:
    rings("a king never returns, but a rook may", "16/16/6R9/4K11/11k4").moves().refuse("e2e1"),
    rings("along the Castle, over empty spaces", "16/16/16/16/R2BK6k4").moves().refuse("a1k1 d1c1"),
);

rule!(v12:
    start("the quickest mate", VorChess).play("e4 l4 Qg4 Kl2 Qxl4").moves(),
    rings("a pinned piece stays, even with the Vortex in reach", "r15/N15/16/K15/11k4")
        .moves().refuse("a4@"),
);

rule!(v13:
    rings("an open Vortex", "K15/7r8/7n8/16/11k4").moves().play("K@").moves(),
    rings("a pawn on ring 5 bars it", "K7p7/16/16/16/11k4").moves().refuse("a5@"),
    rings("so do a king there and a knight on ring 4", "K7k7/4n11/16/16/16").refuse("a5@"),
    rings("a king enters out of check, past its own men", "K8P6/8N7/16/q15/11k4").moves(),
);

rule!(v14:
    rings("stalemate", "16/1R5R7R/16/k15/4K11").play("Rh3").moves(),
    start("repetition", VorChess).play("Nc3 Nk3 Nb1 Nj1 Nc3 Nk3 Nb1 Nj1"),
    at("fifty moves", VorChess, "1/16/K15/16/16/11k4 w - - 99 80").play("Ka5"),
    rings("bare kings play on, and time loses", "16/16/16/16/4K6k4").moves().leave(White, Time),
);

rule!(v15:
    rings("the Vortex scores 2", "K15/16/16/16/11k4").moves().play("K@"),
    start("checkmate scores 1", VorChess).play("e4 l4 Qg4 Kl2 Qxl4"),
    start("resignation scores 2", VorChess).leave(White, Resignation),
    start("a forfeit scores 2", VorChess).leave(Black, Forfeit),
    start("a draw scores nothing", VorChess).agree(),
);
