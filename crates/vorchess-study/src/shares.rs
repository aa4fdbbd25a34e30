//! Turning the engine's scores, which are for one player, into a share for each.

use crate::Shares;
use vorchess_core::{Game, Player};
use vorchess_engine::{Engine, Host, Limits, Line, Score};

use crate::evaluation::expectation;

/// Among three, a lead is over the mean of the other two, so the gap between two players' leads
/// is half as large again as the gap between their armies.
const LEADS_TO_GAP: f64 = 2.0 / 3.0;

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
        let share = expectation(line.score);
        return Shares::weighing(position, |it| if it == mover { share } else { 1.0 - share });
    }
    let (mut later, mut line, mut odds) = (game.clone(), line.clone(), [None; 3]);
    loop {
        let player = later.position().turn();
        let share = expectation(line.score);
        if matches!(line.score, Score::Win(_)) {
            return Shares::weighing(position, |it| f64::from(it == player));
        }
        odds[player.index()] = Some((share / (1.0 - share)).min(f64::MAX).powf(LEADS_TO_GAP));
        let is_new = |game: &Game| odds[game.position().turn().index()].is_none();
        let goes_on = later.play(line.moves[0]).is_ok() && is_new(&later);
        match goes_on.then(|| engine.search(&later, &Limits::default().nodes(nodes), host)) {
            Some(Some(mut report)) => line = report.lines.swap_remove(0),
            _ => break,
        }
    }
    Shares::weighing(position, |player: Player| odds[player.index()].unwrap_or(0.0))
}
