//! The words after `position`.

use std::fmt::Display;

use vorchess_core::{Game, Position, Ruleset};
use vorchess_notation::{fen, parse_ply};

const NULL_MOVE: &str = "0000";

pub(super) fn read(ruleset: Ruleset, words: &[&str]) -> Result<Game, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let mut game = Game::from_position(match parts.next().unwrap_or_default() {
        ["startpos"] => Position::start(ruleset),
        ["fen", fields @ ..] => fen::parse_under(ruleset, &fields.join(" "))
            .map_err(|error| format!("bad FEN for {}: {error}", ruleset.variant()))?,
        _ => return Err("expected: position (startpos | fen FEN) [moves MOVE...]".into()),
    });
    for (number, &text) in (1..).zip(parts.next().unwrap_or_default()) {
        let bad_move = |error: &dyn Display| format!("move {number} of the list: {error}");
        if text == NULL_MOVE {
            // No game goes on this way, so what came before is not there to be repeated.
            game = Game::from_position(passed(game.position()).map_err(|why| bad_move(&why))?);
        } else {
            let ply = parse_ply(game.position(), text).map_err(|error| bad_move(&error))?;
            game.replay(ply).map_err(|error| bad_move(&error))?;
        }
    }
    Ok(game)
}

/// The same men with the next player to move, which is how a GUI asks what is threatened.
fn passed(position: &Position) -> Result<Position, String> {
    let mover = position.turn();
    if position.is_check() {
        return Err(format!("{mover} is in check, and cannot make the null move {NULL_MOVE}"));
    }
    let mut setup = position.to_setup();
    let next = setup.order.iter().skip_while(|&&player| player != mover).nth(1);
    setup.turn = *next.unwrap_or(&setup.order[0]);
    setup.move_number = setup.move_number.saturating_add(next.is_none().into());
    setup.halfmove_clock = setup.halfmove_clock.saturating_add(1);
    setup.en_passant = None;
    setup.resting.remove(&mover);
    Position::from_setup(&setup).map_err(|error| error.to_string())
}

#[test]
fn a_null_move_only_passes_the_turn() {
    use vorchess_core::Variant;

    let after = |variant: Variant, moves: &str| {
        let words = Vec::from_iter(["startpos", "moves"].into_iter().chain(moves.split(' ')));
        read(variant.into(), &words).map(|game| game.position().clone())
    };
    let passed = after(Variant::Chess, "e2e4 a7a6 e4e5 d7d5 0000 0000").unwrap();
    assert_eq!(fen::write(&passed), "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq - 2 4");
    for variant in Variant::ALL {
        let round = vec![NULL_MOVE; variant.players().len()].join(" ");
        assert_eq!(after(variant, NULL_MOVE).unwrap().turn(), variant.players()[1]);
        assert_eq!(after(variant, &round).unwrap().hash(), Position::new(variant).hash());
    }
    let refusal = after(Variant::Chess, "e2e4 f7f6 d1h5 0000").unwrap_err();
    assert_eq!(
        refusal,
        "move 4 of the list: Black is in check, and cannot make the null move 0000"
    );
}
