use serde::{Deserialize, Serialize};
use vorchess_core::{Outcome, Player, Position};
use vorchess_notation::pgn::{NodeId, Notes, Record};

use crate::Chances;
use crate::comments::split_comment;

/// How `[%eval]`, which is White's alone, is stood in for among three players.
const COMMAND: &str = "[%shares ";
const WHOLE: f64 = 1000.0;

/// What each player can expect of the game, in thousandths: White, Black and then Red.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Shares(Vec<u32>);

impl Shares {
    /// Shares in proportion to `weight` for those still in, or equal if none has any.
    pub fn weighing(position: &Position, weight: impl Fn(Player) -> f64) -> Shares {
        let total: f64 = position.players().iter().map(|&player| weight(player)).sum();
        let part = |&player: &Player| match position.is_in(player) {
            false => 0.0,
            true if total > 0.0 => weight(player) / total,
            true => 1.0 / position.players().len() as f64,
        };
        let parts = position.variant().players().iter().map(part);
        Shares(parts.map(|part| (part * WHOLE).round() as u32).collect())
    }

    /// Those of a game that has ended in `position`.
    pub fn at_end(position: &Position, outcome: Outcome) -> Shares {
        Shares::weighing(position, |player| f64::from(outcome.winner == Some(player)))
    }

    /// The thousandths of `player`.
    pub fn of(&self, player: Player) -> u32 {
        self.0.get(player.index()).copied().unwrap_or(0)
    }

    /// Writes them into a comment, in place of any that are there.
    pub fn note(&self, notes: &mut Notes) {
        let (words, mut commands) = split_comment(&notes.comment);
        commands.retain(|command| !command.starts_with(COMMAND));
        let numbers: Vec<String> = self.0.iter().map(u32::to_string).collect();
        notes.comment = format!("{COMMAND}{}] {} {words}", numbers.join(","), commands.join(" "));
    }

    /// What the board or the record says of the position at `node`.
    pub(super) fn noted(record: &Record, node: NodeId) -> Option<Shares> {
        let (position, notes) = (record.position(node), record.notes(node));
        if let Some(outcome) = position.outcome() {
            return Some(Shares::at_end(position, outcome));
        }
        if position.variant().players().len() == 2 {
            let white = Chances::of_eval(position, notes.eval?).share();
            return Some(Shares::weighing(position, |player| [white, 1.0 - white][player.index()]));
        }
        let commands = split_comment(&notes.comment).1;
        let list =
            commands.iter().find_map(|text| text.strip_prefix(COMMAND)?.strip_suffix(']'))?;
        let numbers = list.split(',').map(|number| number.trim().parse().ok());
        let written = Shares(numbers.collect::<Option<_>>()?);
        Some(Shares::weighing(position, |player| written.of(player).into()))
    }
}
