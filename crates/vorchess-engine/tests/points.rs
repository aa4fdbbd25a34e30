//! Playing for what the game rewards, and bringing it to an end.

use vorchess_core::{Game, Player, Reason, Scoring, Variant};
use vorchess_engine::{Engine, Level, Limits, Line, Score, Untimed};
use vorchess_notation::{fen, long};

fn game(variant: Variant, text: &str) -> Game {
    Game::from_position(fen::parse(variant, text).unwrap())
}

fn best(game: &Game, scoring: Option<Scoring>) -> Line {
    let limits = scoring.into_iter().fold(Limits::default().nodes(30_000), Limits::playing_for);
    Engine::new().search(game, &limits, &mut Untimed).unwrap().lines.remove(0)
}

fn played_at(depth: u32, three: &str) -> String {
    let limits = Limits::default().depth(depth).playing_for(Scoring::TwoOneZero);
    let report = Engine::new().search(&game(Variant::VorChess3, three), &limits, &mut Untimed);
    long::write(report.unwrap().best_move())
}

fn ending_of(mut game: Game, mut choose: impl FnMut(&Game) -> vorchess_core::Move) -> Reason {
    while game.outcome().is_none() {
        game.play(choose(&game)).unwrap();
    }
    assert_ne!(game.outcome().unwrap().winner, Some(Player::Black));
    game.outcome().unwrap().reason
}

#[test]
fn v15_the_vortex_is_taken_before_a_mate_unless_wins_score_alike() {
    let text = "1/16/K3P1Q9/16/1PPP1PPPpppkpppp/RNB2BNRrnb1qbnr w - - 2 3";
    let both = game(Variant::VorChess, text);
    let ending = |scoring| ending_of(both.clone(), |game| best(game, scoring).moves[0]);
    assert_eq!(ending(Some(Scoring::TwoOneZero)), Reason::Vortex);
    assert_eq!(ending(Some(Scoring::OneHalfZero)), Reason::Checkmate);
}

#[test]
fn v15_a_mate_is_taken_when_the_vortex_is_far_from_sure() {
    let text = "1/16/4P1Q4p4/16/PPPP1PPPpppkpppp/RNB1KBNRrnb1qbnr w - - 2 3";
    assert_eq!(
        best(&game(Variant::VorChess, text), Some(Scoring::TwoOneZero)).score,
        Score::Win(1)
    );
}

#[test]
fn a_draw_is_worth_less_than_a_level_game_only_when_it_scores_nothing() {
    let dying = game(Variant::VorChess, "1/16/16/16/16/R2RK6kr2r w - - 99 80");
    assert_eq!(best(&dying, None).score, Score::Centipawns(0));
    assert_eq!(best(&dying, Some(Scoring::OneHalfZero)).score, Score::Centipawns(0));
    assert!(matches!(best(&dying, Some(Scoring::TwoOneZero)).score, Score::Centipawns(..0)));

    let long = game(
        Variant::VorChess,
        &fen::write(Game::new(Variant::VorChess).position()).replace(" 0 1", " 0 80"),
    );
    let accepts =
        |scoring| Engine::new().accepts_draw_under(scoring, &long, Player::White, &mut Untimed);
    assert_eq!([Scoring::OneHalfZero, Scoring::TwoOneZero].map(accepts), [true, false]);
}

#[test]
fn no_man_is_thrown_away_to_prolong_a_drawn_game() {
    let fortress = game(Variant::VorChess, "1/16/2N1N1B9/16/16/R3K6kr3 w - - 99 80");
    let mv = best(&fortress, Some(Scoring::TwoOneZero)).moves[0];
    assert!(fortress.position().legal_moves().into_iter().any(|it| it.to.is_vortex()));
    assert!(!mv.to.is_vortex());
}

#[test]
fn level_3_mates_with_a_queen_or_a_rook_in_time() {
    let mut engine = Engine::new();
    engine.set_hash_megabytes(1).unwrap();
    for officer in ['Q', 'R'] {
        let starts = [
            (Variant::Chess, format!("8/8/8/3k4/8/8/8/{officer}3K3 w - - 0 1")),
            (Variant::Vortex, format!("8/8/7v/3k4/8/1V6/8/{officer}3K3 w - - 0 1 Vv")),
        ];
        for (variant, text) in starts {
            let reason = ending_of(game(variant, &text), |game| {
                let level = Level::new([3, 5][game.position().turn().index()]).unwrap();
                engine.choose(game, level, 1, None, &mut Untimed).unwrap()
            });
            assert_eq!(reason, Reason::Checkmate, "{text}");
        }
    }
}

#[test]
fn the_dead_draws_of_chess_score_nothing() {
    let lead = |text: &str| match best(&game(Variant::Chess, text), None).score {
        Score::Centipawns(lead) => lead,
        Score::Win(_) => 10_000,
        Score::Loss(_) => -10_000,
    };
    for drawn in [
        "7k/8/8/7P/5K2/8/4B3/8 w - - 0 1",
        "8/3b4/8/2k5/p7/8/8/1K6 b - - 0 1",
        "k7/8/8/P7/2K5/8/8/8 w - - 0 1",
        "8/8/4k3/4P3/4K3/8/8/8 b - - 0 1",
        "8/8/4k3/8/8/2NN4/4K3/8 w - - 0 1",
    ] {
        assert!(lead(drawn).abs() < 30, "{drawn}: {}", lead(drawn));
    }
    assert!(lead("7k/8/8/7P/5K2/8/3B4/8 w - - 0 1") > 400);
}

#[test]
fn only_a_game_without_hope_is_given_up() {
    let is_hopeless = |text| Engine::new().is_hopeless(&game(Variant::Chess, text), &mut Untimed);
    assert!(is_hopeless("4k3/pppp4/8/8/8/8/PPPP4/RN1QK3 b - - 0 1"));
    assert!(!is_hopeless("4k3/pppp4/8/8/8/8/PPPP4/RN1QK3 w - - 0 1"));
    assert!(!is_hopeless("1n2k3/ppp5/8/8/8/8/PPPP4/R3K3 b - - 0 1"));
    // The winner is left the pleasure of the last move.
    assert!(!is_hopeless("7k/R7/8/8/8/8/8/1R4K1 b - - 0 1"));
}

#[test]
fn among_three_no_bait_is_taken_in_front_of_a_man_who_screens_an_attack() {
    // Black's pawn on k5 need only step into the Vortex for Red's rook to take on e5.
    let text = "1/p3p5p5~R7/24/24/4Q19/3K4rr1qk3~Q~R2~K3 Wbr - - 0 1";
    for depth in 1..=5 {
        assert_ne!(played_at(depth, text), "e2e5", "at depth {depth}");
    }
}

#[test]
fn among_three_a_squeeze_is_played_however_deep_the_search() {
    // Red's pawn attacks one of Black's bishops, and White's pawn can attack the other.
    let text = "1/P9p7~P5/4b7b11/11~P12/2PP6~P13/RN2K2Rr3k2r~R3~K2~R Wbr - - 0 1";
    for depth in 3..=8 {
        assert_eq!(played_at(depth, text), "d2d3", "at depth {depth}");
    }
}

#[test]
fn among_three_a_line_in_play_is_legal_though_opponents_are_taken_to_pass() {
    let mut game = Game::new(Variant::VorChess3);
    for _ in 0..12 {
        let line = best(&game, Some(Scoring::TwoOneZero)).moves;
        let mut ahead = game.clone();
        line.iter().for_each(|&mv| ahead.play(mv).unwrap());
        game.play(line[0]).unwrap();
    }
    assert!(best(&game, None).moves.len() > 3);
}
