use std::time::Duration;

use vorchess_core::Game;
use vorchess_engine::{Engine, Host, Level, TimeBudget};
use vorchess_table::{Action, ComputerTask};

use crate::book;

/// Lower levels vary enough by their mistakes, and should not open like the whole engine.
const FIRST_LEVEL_WITH_A_BOOK: u8 = 3;
/// No book goes further, so none is loaded for a later move.
const LAST_BOOK_MOVE: u32 = 8;

/// Whether a computer seat looks in the opening book for `task`.
pub fn uses_book(game: &Game, task: &ComputerTask) -> bool {
    task.level >= FIRST_LEVEL_WITH_A_BOOK && game.position().move_number() <= LAST_BOOK_MOVE
}

/// What a computer seat does about its task. `None` if it has no move.
pub fn computer_action(
    engine: &mut Engine,
    game: &Game,
    task: &ComputerTask,
    seed: u64,
    host: &mut dyn Host,
) -> Option<Action> {
    if task.draw_offered {
        let accepts = engine.accepts_draw_under(task.scoring, game, task.player, host);
        return Some(task.answer_draw(accepts));
    }
    if task.may_resign && engine.is_hopeless(game, host) {
        return Some(task.resign());
    }
    let book = uses_book(game, task).then(|| book(game.variant()).ok()).flatten().flatten();
    if let Some(mv) = book.and_then(|book| book.choose(game.position(), seed)) {
        return Some(task.play(mv));
    }
    let time = task.time_left_ms.map(|left| TimeBudget::Clock {
        remaining: Duration::from_millis(left.into()),
        increment: Duration::from_millis(task.increment_ms.into()),
        moves_to_go: None,
    });
    let level = Level::new(task.level)?;
    engine.choose_under(task.scoring, game, level, seed, time, host).map(|mv| task.play(mv))
}

#[test]
fn a_hopeless_game_is_resigned_only_if_that_was_allowed() {
    let action = |is_allowed: bool| {
        let asked = serde_json::json!({
            "variant": "chess",
            "fen": "4k3/pppp4/8/8/8/8/PPPP4/RN1QK3 b - - 0 1",
            "seats": [{"color": "white"}, {"level": 2}],
            "computer_resigns": is_allowed,
        });
        let asked: vorchess_table::NewGame = serde_json::from_value(asked).unwrap();
        let (table, _) = asked.open(0, "key", 0).unwrap();
        let task = table.computer_task(0).unwrap();
        computer_action(&mut Engine::new(), table.game(), &task, 1, &mut vorchess_engine::Untimed)
    };
    assert!(matches!(action(true), Some(Action::Resign { .. })));
    assert!(matches!(action(false), Some(Action::Move { .. })));
}
