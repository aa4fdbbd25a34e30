//! What the engine must see, and what it promises its hosts.

use std::cell::Cell;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use vorchess_core::{Game, Player, Role, Variant};
use vorchess_engine::{
    Engine, Host, Level, Limits, Line, Report, Score, TimeBudget, Untimed, material_search,
};
use vorchess_notation::{fen, long, parse_move};

fn game(variant: Variant, text: &str) -> Game {
    Game::from_position(fen::parse(variant, text).unwrap())
}

fn search(game: &Game, limits: Limits) -> Report {
    Engine::new().search(game, &limits, &mut Untimed).unwrap()
}

fn best(game: &Game, depth: u32) -> (String, Score) {
    let report = search(game, Limits::default().depth(depth));
    (long::write(report.best_move()), report.lines[0].score)
}

#[test]
fn v13_a_free_king_counts_its_steps_to_the_vortex() {
    let mut race = game(Variant::VorChess, "1/16/16/K15/16/11k4 w - - 0 1");
    let line = search(&race, Limits::default().depth(6)).lines.remove(0);
    assert_eq!(line.score, Score::Win(3));
    line.moves.into_iter().for_each(|mv| race.play(mv).unwrap());
    assert_eq!(race.outcome().unwrap().winner, Some(Player::White));
    assert_eq!(
        best(&game(Variant::VorChess, "1/16/16/K15/16/11k4 b - - 0 1"), 8).1,
        Score::Loss(3)
    );
}

#[test]
fn v13_one_ply_is_enough_to_bar_a_king_rather_than_take_a_queen() {
    let threatened = game(Variant::VorChess, "1/K15/16/8r3Q3/16/11k4 b - - 0 1");
    assert_eq!(best(&threatened, 1).0, "i3i5");
}

#[test]
fn v10_the_castle_defends_nothing() {
    let pawn_before_queen = game(Variant::VorChess, "1/16/11R4/16/11p4/4K5kq4 w - - 0 1");
    assert_eq!(best(&pawn_before_queen, 1).0, "l4l2");
}

#[test]
fn mates_are_found_on_every_board() {
    let mates = [
        (Variant::Chess, "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", 2),
        (Variant::Vortex, "rnbqkbnr/pppppppp/4v3/8/8/4V3/PPPPPPPP/RNBQKBNR w KQkq - 2 2 Vv", 1),
        (Variant::VorChess, "1/16/4P1Q4p4/16/PPPP1PPPpppkpppp/RNB1KBNRrnb1qbnr w - - 2 3", 1),
        (Variant::VorChess3, "1/1N21k/br19b2/q21R1/21K2/21Q2 wB - - 0 30", 1),
    ];
    for (variant, text, moves) in mates {
        assert_eq!(best(&game(variant, text), 6).1, Score::Win(moves), "{text}");
    }
}

/// Weak levels leave each other many wins, which are searched to every kind of limit.
#[test]
fn the_line_of_a_forced_win_runs_to_its_end() {
    let mut engine = Engine::new();
    engine.set_hash_megabytes(1).unwrap();
    for variant in Variant::ALL {
        let mut checked = 0;
        for seed in 0..6 {
            let mut game = Game::new(variant);
            while game.outcome().is_none() && game.plies().len() < 300 {
                let mv = engine.choose(&game, Level::new(2).unwrap(), seed, None, &mut Untimed);
                game.play(mv.unwrap()).unwrap();
            }
            for _ in 0..12 {
                game.undo();
                let (depth, nodes) =
                    (|n| Limits::default().depth(n), |n| Limits::default().nodes(n));
                for limits in [depth(1), depth(2).lines(3), depth(4), nodes(700), nodes(5_000)] {
                    engine.clear();
                    let report = engine.search(&game, &limits, &mut Untimed).unwrap();
                    checked +=
                        report.lines.iter().filter(|line| ends_as_scored(&game, line)).count();
                }
            }
        }
        assert!(checked >= 10, "only {checked} wins in {variant}");
    }
}

/// Whether `line` claims a win or a loss, which its moves must then bring about.
fn ends_as_scored(game: &Game, line: &Line) -> bool {
    let (Score::Win(claimed) | Score::Loss(claimed)) = line.score else { return false };
    let (mut position, mover, mut own_moves) = (game.position().clone(), game.position().turn(), 0);
    for &mv in &line.moves {
        own_moves += u32::from(position.turn() == mover);
        position.play(mv).unwrap();
    }
    let winner = position.outcome().and_then(|outcome| outcome.winner);
    let has_ended = match line.score {
        Score::Win(_) => winner == Some(mover),
        _ => winner.is_some_and(|winner| winner != mover) || !position.is_in(mover),
    };
    let moves = Vec::from_iter(line.moves.iter().map(|&mv| long::write(mv)));
    let start = fen::write(game.position());
    assert!(has_ended && own_moves == claimed, "{start}: {:?} by {moves:?}", line.score);
    true
}

#[test]
fn among_three_mating_one_opponent_is_not_yet_a_win() {
    let text = "1/P3PKPP2p2pk5~P~P1~B/8np2p6q4/11p2p9/8n15/15b4~K3 wBr - - 0 69";
    assert!(matches!(best(&game(Variant::VorChess3, text), 1).1, Score::Centipawns(1..)));
}

#[test]
fn among_three_the_second_opponent_can_capture_too() {
    // The pawn on e4 is guarded by Red, who moves only after Black.
    let bait = game(Variant::VorChess3, "1/24/4p3~R15/24/4Q19/4K7k7~K3 Wbr - - 0 1");
    assert_ne!(best(&bait, 1).0, "e2e4");
}

#[test]
fn among_three_a_player_attacked_from_both_sides_loses_a_piece() {
    // Red's pawn attacks one of Black's bishops, and White's pawn or a rook can attack the other.
    let text = "1/P9p7~P5/4b7b11/11~P12/2PP6~P13/RN2K2Rr3k2r~R3~K2~R Wbr - - 0 1";
    let mut squeeze = game(Variant::VorChess3, text);
    let line = search(&squeeze, Limits::default().depth(5)).lines.remove(0).moves;
    assert!(["d2d3", "a1a4", "h1h4"].contains(&long::write(line[0]).as_str()));
    line.into_iter().for_each(|mv| squeeze.play(mv).unwrap());
    let bishops = squeeze.position().pieces().filter(|(_, piece)| piece.role == Role::Bishop);
    assert_eq!(bishops.count(), 1);
}

#[test]
fn a_lost_game_is_saved_by_repeating() {
    let mut lost = game(Variant::Chess, "6k1/8/8/q7/8/8/8/6NK b - - 0 1");
    for text in "Kh8 Nf3 Kg8 Ng1 Kh8 Nf3 Kg8".split(' ') {
        lost.play(parse_move(lost.position(), text).unwrap()).unwrap();
    }
    assert_eq!(best(&lost, 4), ("f3g1".to_owned(), Score::Centipawns(0)));
}

#[test]
fn several_lines_are_distinct_legal_and_in_order() {
    for variant in Variant::ALL {
        let start = Game::new(variant);
        let lines = search(&start, Limits::default().depth(5).lines(4)).lines;
        let centipawns = |score| match score {
            Score::Centipawns(value) => value,
            decided => panic!("{decided:?} at the start"),
        };
        assert_eq!(lines.len(), 4);
        assert!(lines.is_sorted_by_key(|line| -centipawns(line.score)));
        for (place, line) in lines.iter().enumerate() {
            assert!(lines[..place].iter().all(|better| better.moves[0] != line.moves[0]));
            let mut game = start.clone();
            line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
        }
    }
}

#[test]
fn only_the_given_first_moves_are_searched() {
    let start = Game::new(Variant::Chess);
    let only = parse_move(start.position(), "h3").unwrap();
    assert_eq!(search(&start, Limits::default().depth(3).root_moves(vec![only])).best_move(), only);
}

#[test]
fn a_finished_game_has_no_move() {
    let won = game(Variant::VorChess, "K/16/16/16/16/11k4 b - - 0 1");
    assert_eq!(Engine::new().search(&won, &Limits::default(), &mut Untimed), None);
    assert_eq!(Engine::new().choose(&won, Level::WEAKEST, 0, None, &mut Untimed), None);
    assert_eq!(material_search(&won, 2, 0), None);
}

/// A clock that advances a millisecond whenever it is read.
#[derive(Default)]
struct Ticking(Cell<u64>);

impl Host for Ticking {
    fn elapsed(&self) -> Duration {
        Duration::from_millis(self.0.replace(self.0.get() + 1))
    }
}

#[test]
fn the_hosts_clock_ends_a_search_on_any_number_of_threads() {
    for (threads, allowed) in [(1, 0), (1, 40), (3, 40), (256, 40)] {
        let (mut engine, mut clock, start) =
            (Engine::new(), Ticking::default(), Game::new(Variant::Vortex));
        engine.set_threads(threads);
        let limits = Limits::default().time(TimeBudget::PerMove(Duration::from_millis(allowed)));
        let report = engine.search(&start, &limits, &mut clock).unwrap();
        assert!(start.position().is_legal(report.best_move()));
        assert_eq!(clock.0.get(), allowed + 1);
    }
}

#[test]
fn a_weak_level_depends_on_its_seed_and_on_nothing_else() {
    let (start, level) = (Game::new(Variant::VorChess), Level::new(4).unwrap());
    let mut used = Engine::new();
    used.set_hash_megabytes(1).unwrap();
    used.set_threads(2);
    used.search(&start, &Limits::default().depth(6), &mut Untimed);
    let choices = |engine: &mut Engine| -> Vec<_> {
        (0..12)
            .map(|seed| engine.choose(&start, level, seed, None, &mut Untimed).unwrap())
            .collect()
    };
    let fresh = choices(&mut Engine::new());
    assert_eq!(choices(&mut used), fresh);
    assert!(fresh.iter().any(|&mv| mv != fresh[0]));
}

#[test]
fn a_hash_table_beyond_memory_is_refused_and_the_engine_goes_on() {
    let mut engine = Engine::new();
    assert!(engine.set_hash_megabytes(usize::MAX).is_err());
    assert!(
        engine
            .search(&Game::new(Variant::Chess), &Limits::default().depth(2), &mut Untimed)
            .is_some()
    );
}

#[test]
fn a_board_full_of_queens_is_searched_in_bounded_nodes() {
    let crowd = game(Variant::VorChess, "1/QqQqQqQq8/qQqQqQqQ8/QqQqQqQq8/qQqQqQ10/4K6k4 w - - 0 1");
    let report = search(&crowd, Limits::default().nodes(5_000));
    assert!(report.nodes < 200_000, "{} nodes", report.nodes);
}

#[test]
fn the_material_searcher_counts_recaptures() {
    let guarded = game(Variant::Chess, "4k3/8/2p5/3r4/6n1/8/8/3QK3 w - - 0 1");
    assert!((0..5).all(|seed| long::write(material_search(&guarded, 1, seed).unwrap()) == "d1g4"));
}

#[test]
fn only_the_side_that_is_behind_takes_a_draw() {
    let rook_up = game(Variant::Chess, "4k3/pppp4/8/8/8/8/PPPP4/R3K3 w - - 0 1");
    let accepts = |game, player| Engine::new().accepts_draw(game, player, &mut Untimed);
    assert!(accepts(&rook_up, Player::Black));
    assert!(!accepts(&rook_up, Player::White));
    assert!(!accepts(&Game::new(Variant::VorChess3), Player::Red));
}

/// Hosts move an engine to other threads and into `catch_unwind`.
const _: () = {
    const fn can_be_hosted<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    can_be_hosted::<Engine>();
};
