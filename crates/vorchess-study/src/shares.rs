//! Turning the engine's scores, which are for one player, into a share for each.

use vorchess_core::{Game, Player};
use vorchess_engine::{Engine, Host, Limits, Line, Score};

use crate::{Chances, Shares};

/// How `game` stands if it goes on with `line`.
///
/// Among three, the next two players are each asked for their own score when their turn comes.
pub(crate) fn shares(
    game: &Game,
    line: &Line,
    engine: &mut Engine,
    nodes: u64,
    host: &mut dyn Host,
) -> Shares {
    let (position, mover) = (game.position(), game.position().turn());
    if position.players().len() < 3 {
        let share = Chances::of_score(position, line.score).share();
        return Shares::weighing(position, |it| if it == mover { share } else { 1.0 - share });
    }
    let (mut later, mut line, mut claims) = (game.clone(), line.clone(), [None; 3]);
    loop {
        let player = later.position().turn();
        if matches!(line.score, Score::Win(_)) {
            return Shares::weighing(position, |it| f64::from(it == player));
        }
        claims[player.index()] = Some(Chances::of_score(later.position(), line.score).share());
        let is_new = |game: &Game| claims[game.position().turn().index()].is_none();
        let goes_on = later.play(line.moves[0]).is_ok() && is_new(&later);
        match goes_on.then(|| engine.search(&later, &Limits::default().nodes(nodes), host)) {
            Some(Some(mut report)) => line = report.lines.swap_remove(0),
            _ => break,
        }
    }
    Shares::weighing(position, |player: Player| claims[player.index()].unwrap_or(0.0))
}
