//! The engine with the endgame tables, and under house rules.

use std::sync::Arc;

use vorchess_core::{Game, HouseRule, Player, Ruleset, Variant};
use vorchess_endgame::{Tablebase, Value};
use vorchess_engine::{Engine, Level, Limits, Line, Score, Untimed};
use vorchess_notation::{fen, long};

const LONGEST_KNIGHT_WIN: &str = "1/k15/N15/16/16/K15 w";

fn game(text: &str) -> Game {
    Game::from_position(fen::parse(Variant::VorChess, text).unwrap())
}

fn best(engine: &mut Engine, game: &Game, depth: u32) -> Line {
    engine.search(game, &Limits::default().depth(depth), &mut Untimed).unwrap().lines.remove(0)
}

fn play_out(mut game: Game, levels: [Level; 2]) -> Game {
    let mut engine = Engine::new();
    while game.outcome().is_none() {
        let level = levels[game.position().turn().index()];
        game.play(engine.choose(&game, level, 1, None, &mut Untimed).unwrap()).unwrap();
    }
    game
}

#[test]
fn the_whole_engine_wins_in_the_fewest_plies_and_loses_in_the_most() {
    let start = game(LONGEST_KNIGHT_WIN);
    let line = best(&mut Engine::new(), &start, 1);
    assert_eq!((line.score, line.moves.len()), (Score::Win(19), 37));
    let end = play_out(start, [Level::STRONGEST; 2]);
    assert_eq!((end.outcome().unwrap().winner, end.plies().len()), (Some(Player::White), 37));
}

#[test]
fn a_won_race_is_won_from_level_3_up() {
    let winner = |level| {
        let levels = [Level::new(level).unwrap(), Level::STRONGEST];
        play_out(game(LONGEST_KNIGHT_WIN), levels).outcome().unwrap().winner
    };
    assert_ne!(winner(2), Some(Player::White));
    assert_eq!(winner(3), Some(Player::White));
}

#[test]
fn the_search_sees_into_the_tables_and_its_line_runs_to_the_end() {
    // Only three men are solved here, so the value comes from beyond the capture.
    let start = game("1/16/16/2N13/r15/K7k7 w");
    let mut engine = Engine::new();
    let tablebase = Tablebase::default();
    tablebase.solve("KRvKN".parse().unwrap());
    let Some(Value::Win(plies)) = tablebase.value(start.position()) else { panic!("not a win") };
    let line = best(&mut engine, &start, 2);
    assert!(plies > 15 && line.verdict.is_none());
    assert_eq!(
        (line.score, line.moves.len()),
        (Score::Win(plies.div_ceil(2).into()), plies.into())
    );
}

#[test]
fn rook_against_rook_is_known_to_be_drawn_once_its_table_is_there() {
    let (start, mut engine) = (game("1/16/3k12/12R3/K15/10r5 w"), Engine::new());
    assert_eq!(best(&mut engine, &start, 2).verdict, None);
    let tablebase = Tablebase::default();
    tablebase.solve("KRvKR".parse().unwrap());
    engine.set_tablebase(Arc::new(tablebase));
    let line = best(&mut engine, &start, 2);
    assert_eq!((line.score, line.verdict.unwrap().value), (Score::Centipawns(0), Value::Draw));
    assert!(!line.moves[0].to.is_vortex());
}

#[test]
fn a_win_that_comes_too_late_scores_as_a_draw() {
    let line = best(&mut Engine::new(), &game("1/16/16/16/K15/k15 w - - 94 80"), 1);
    assert_eq!((line.score, line.verdict.unwrap().too_late), (Score::Centipawns(0), true));
}

#[test]
fn one_ply_is_enough_to_bar_the_vortex_as_the_house_rules_allow() {
    let answer = |rule: HouseRule, text: &str| {
        let ruleset = Ruleset::new(Variant::VorChess, rule.into()).unwrap();
        let game = Game::from_position(fen::parse_under(ruleset, text).unwrap());
        long::write(best(&mut Engine::new(), &game, 1).moves[0])
    };
    // The pawn's step to ring 5 would bar nothing, so the knight has to.
    let knight = answer(HouseRule::PawnsNeverBar, "1/K15/4p11/16/8n7/R10k4 b");
    assert!(["i2h4", "i2j4"].contains(&knight.as_str()), "{knight}");
    // The rook can reach no post, but a move along its ring opens a line.
    let rook = answer(HouseRule::SafeEntry, "1/K15/16/PP6p7/8r7/11k4 b");
    assert!(rook.starts_with("i2") && rook.ends_with('2'), "{rook}");
}
