use vorchess_core::Variant;

use crate::Sandbox;

#[test]
fn moves() {
    insta::assert_snapshot!(Sandbox::new().transcript(&[
        "moves --variant vortex",
        "moves --fen '1/K15/8n7/16/16/11k4 w'",
        "moves --json --variant chess --fen '7k/8/8/8/8/8/r7/K7 w'",
        "moves --json '1.e4 l4' 2. Qg4 Kl2 Qxl4",
        "moves --json --variant chess --fen '7k/8/8/8/8/8/r7/K7 w' Kxa2",
    ]));
}

#[test]
fn bad_positions_and_moves() {
    insta::assert_snapshot!(Sandbox::new().transcript(&[
        "show e4 l4 Ke3 Kl2",
        "moves --fen '1/K15/8n7/16/16/11k4 w' K@",
        "moves --variant chess --fen '4k3/8/8/8/2p5/1P6/8/4KB2 w' bc4",
        "show ♘f3 l4 ♘f9",
        "show --fen '1/16/17/16/16/4K6k4 w'",
        "perft 1 --fen '1/16/16/16/16/P3K3K7 w'",
        "play --fen '4k3/8/8/8/8/8/8/4K3 w'",
    ]));
}

#[test]
fn show_ends_with_the_status_and_the_fen() {
    let sandbox = Sandbox::new();
    let round = sandbox.run("show -", "d3 i3 Kd2 j3\nKe3 k3 Ke4 l3 Ke5").stdout;
    let ending = "Black to move. The Vortex is open to White's king!\n\
        1/4K11/16/3P4pppp4/PPP1PPPP4pppp/RNBQ1BNRrnbkqbnr b - - 1 5\n";
    assert!(round.ends_with(ending) && round.is_ascii() && !round.contains('\x1b'), "{round}");

    let fen = ending.lines().last().unwrap();
    let unrolled = sandbox.run("show --unrolled --fen -", fen).stdout;
    assert!(unrolled.ends_with(ending) && unrolled.lines().count() < round.lines().count());

    let check = sandbox.run("show --variant chess e4 f6 Qh5", "").stdout;
    assert!(check.contains("\nBlack to move, in check from the queen on h5.\n"), "{check}");
}

#[test]
fn perft_counts_alike_every_way() {
    let sandbox = Sandbox::new();
    for (depth, leaves) in ["1", "20", "400", "8902", "197281"].into_iter().enumerate() {
        for flags in ["", "--threads 3", "--no-bulk", "--divide --threads 2"] {
            let run = sandbox.run(&format!("perft {depth} --variant chess {flags}"), "");
            assert_eq!(run.stdout.lines().last(), Some(leaves), "{depth} {flags}");
        }
    }
    let divided = sandbox.run("perft 3 --divide --variant chess", "").stdout;
    assert!(divided.contains("\ne2e4: 600\n") && divided.lines().count() == 22, "{divided}");
}

#[test]
fn the_rules_of_each_variant_fit_one_screen() {
    let sandbox = Sandbox::new();
    for variant in Variant::ALL {
        let text = sandbox.run(&format!("rules {variant}"), "").stdout;
        assert!(text.starts_with(&format!("{}:", variant.name())), "{text}");
        assert!(text.lines().count() < 24 && text.lines().all(|line| line.len() < 80), "{text}");
        assert_eq!(text.contains("rests"), variant == Variant::Vortex);
    }
    assert!(sandbox.run("rules", "").stdout.starts_with("VorChess:"));
}
