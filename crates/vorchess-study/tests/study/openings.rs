//! The books, and odds.

use std::collections::HashSet;

use serde_json::{Value, json};
use vorchess_core::{Game, HouseRule, Position, Variant};
use vorchess_engine::{Engine, Untimed};
use vorchess_study::{Book, OddsRequest, book, computer_action, explore};
use vorchess_table::{Action, NewGame};

use crate::request;

#[test]
fn each_game_for_two_has_a_book_whose_counts_add_up() {
    for variant in Variant::ALL {
        let (book, view) = (book(variant).unwrap(), explore(&Position::new(variant)));
        assert_eq!(book.is_some(), variant.players().len() == 2);
        let Some(book) = book else { continue };
        assert!(view.moves.len() > 1 && view.label.contains("the engine's"), "{view:?}");
        assert_eq!(view.moves.iter().map(|it| it.games as usize).sum::<usize>(), book.games());
        assert!(view.moves.iter().all(|it| it.white + it.draws + it.black == it.games));
        assert!(book.openings(4, 1).len() > 50, "{variant}");
    }
    let free = Position::new(Variant::VorChess).with_house_rules(HouseRule::FreeCastle.into());
    assert!(explore(&free.unwrap()).moves.is_empty());
}

#[test]
fn transpositions_meet_and_a_move_that_keeps_losing_is_not_played() {
    let games = "1-0 e2e4 e7e5 g1f3 b8c6\n1/2 g1f3 e7e5 e2e4 g8f6\n0-1 f2f3\n0-1 f2f3\n";
    let book = Book::read(Variant::Chess, &format!("{}\n{games}", Book::HEADER)).unwrap();
    let choices = |game: &Game| {
        (0..40).map(|seed| book.choose(game.position(), seed)).collect::<HashSet<_>>().len()
    };
    let met = book.openings(3, 0);
    assert_eq!((choices(&Game::new(Variant::Chess)), choices(&met[0])), (2, 2));
    assert!(Book::read(Variant::Chess, "vorchess book 1\n1-0 e2e5").is_none());
}

#[test]
fn the_strongest_computer_varies_its_first_move_within_the_book() {
    let asked =
        request::<NewGame>(json!({"seats": [{"color": "white", "level": 8}, {"color": "black"}]}));
    let (table, _) = asked.open(0, "key", 0).unwrap();
    let task = table.computer_task(0).unwrap();
    let known = explore(table.game().position()).moves;
    let first = |seed| {
        computer_action(&mut Engine::new(), table.game(), &task, seed, &mut Untimed).unwrap()
    };
    let actions: Vec<Action> = (0..20).map(first).collect();
    let played = |long: &str| {
        actions
            .iter()
            .filter(|&it| *it == task.play(vorchess_notation::long::parse(long).unwrap()))
            .count()
    };
    let counts: Vec<_> = known.iter().map(|it| played(&it.long)).collect();
    assert!(counts.iter().sum::<usize>() == 20 && !counts.contains(&20), "{counts:?}");
}

#[test]
fn odds_take_the_customary_men() {
    let odds = |variant: &str, color: &str, men: Value| {
        let asked = request::<OddsRequest>(json!({"variant": variant, "color": color, "men": men}));
        asked.answer().map_or_else(|error| error.to_string(), |view| view.fen)
    };
    assert_eq!(
        odds("chess", "white", json!(["rook", "pawn"])),
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPP1PP/1NBQKBNR w Kkq - 0 1"
    );
    // V3: Black's queen's side is the other way round.
    assert!(odds("vorchess", "black", json!(["knight"])).contains("RNBQKBNRrnbkqb1r"));
    assert_eq!(
        odds("vortex", "white", json!(["queen", "queen"])),
        "too many queens are given as odds: an army has 1"
    );
    assert_eq!(odds("vortex", "white", json!(["king"])), "the king cannot be given as odds");
    assert_eq!(odds("vorchess", "red", json!(["pawn"])), "Red does not play in VorChess");
}
