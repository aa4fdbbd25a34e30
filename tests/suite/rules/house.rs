//! H1 to H5.

use vorchess_core::Variant::{VorChess, VorChess3, Vortex};

use super::scene::under;

rule!(h1:
    under("knight, bishop and king slide, up to the next man", VorChess, "free-castle",
        "1/16/16/16/16/N2B3K2k3r1 w").moves().refuse("a1e1").refuse("h1k1"),
    under("a slide answers no check", VorChess, "free-castle", "1/16/16/K3r11/16/2B7k5 w")
        .refuse("c1d1"),
);

rule!(h2:
    under("a pawn does not bar", VorChess, "pawns-never-bar", "1/K7p7/16/16/16/11k4 w").play("K@"),
    under("a king still does", VorChess, "pawns-never-bar", "1/K7k7/16/16/16/16 w").refuse("a5@"),
);

rule!(h3:
    under("a rook with an open file bars", VorChess, "safe-entry", "1/K15/16/16/8r7/11k4 w")
        .refuse("a5@"),
    under("also from behind the king", VorChess, "safe-entry", "1/K15/16/2b13/2P13/11k4 w")
        .refuse("a5@"),
    under("not from the Castle, nor with its line blocked", VorChess, "safe-entry",
        "1/K15/16/8p7/8r7/10qk4 w").play("K@"),
);

rule!(h4:
    under("a dead knight on ring 4 bars until it is taken", VorChess3, "dead-pieces-bar",
        "1/K23/1~N22/24/24/12k11 Wb").refuse("a5@").play("Kxb4 Kl1 Kb5 Km1 K@"),
    under("dead pawns and dead lines do not", VorChess3,
        "pawns-never-bar,safe-entry,dead-pieces-bar", "1/K7~P15/24/16~R7/24/12k11 Wb").play("K@"),
);

rule!(h5:
    under("White on odd moves, Black on even ones, whatever the FEN says", Vortex,
        "scheduled-portals", "4k3/8/8/7v/V7/8/8/4K2R w - - 0 1 V")
        .play("Ke2").refuse("h5h4").play("Ke7").refuse("a4a5").play("Ke1 Vh4 Va5"),
);
