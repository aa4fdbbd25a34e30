//! A self-play game, and each player's chances in its quiet positions.

use fastrand::Rng;
use vorchess_core::{Move, Player, Position, Variant};
use vorchess_engine::lab::Weights;
use vorchess_engine::{Report, Score};
use vorchess_notation::{fen, long};

use super::starts;
use crate::selfplay::{End, chance, play_out, small_engine};

/// By [`Player::index`]. They add up to 1, and a draw is shared.
pub(crate) type Chances = [f32; 3];

/// A game as its moves, which take far less room than its positions.
#[derive(Debug, PartialEq)]
pub(crate) struct Lesson {
    start: Position,
    end: End,
    turns: Vec<Turn>,
}

/// A move, and what is known of the position before it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Turn {
    mv: Move,
    /// The mover's chances as the engine saw them, in thousandths.
    opinion: u16,
    is_quiet: bool,
}

impl Lesson {
    pub(super) fn play(variant: Variant, weights: &Weights, nodes: u64, seed: u64) -> Lesson {
        let mut engine = small_engine(variant);
        engine.set_weights(weights.clone());
        let game = starts::random(variant, &mut engine, &mut Rng::with_seed(seed));
        let (start, mut turns) = (game.position().clone(), Vec::new());
        let end = play_out(game, &mut [engine], nodes, |position, report| {
            turns.push(Turn {
                mv: report.best_move(),
                opinion: (1_000.0 * chance(position, report.lines[0].score)).round() as u16,
                is_quiet: is_quiet(position, report),
            });
        });
        Lesson { start, end, turns }
    }

    pub(crate) fn labels(&self) -> usize {
        self.turns.iter().filter(|turn| turn.is_quiet).count()
    }

    /// A label blends the engine's later opinions and at last the result, each ply counting
    /// `persistence` times the one before. The result alone would need far more games.
    pub(crate) fn for_each_label(
        &self,
        persistence: f32,
        mut visit: impl FnMut(&Position, Chances),
    ) {
        let mut positions = vec![self.start.clone()];
        for (ply, turn) in self.turns.iter().enumerate() {
            positions.push(positions[ply].after(turn.mv).expect("it was played before"));
        }
        let mut label = match self.end {
            End::Won(winner) => Player::ALL.map(|player| f32::from(player == winner)),
            End::Drawn | End::Unfinished => even(&positions[self.turns.len()]),
        };
        // The last opinions of an unfinished game stand in for its result.
        let first_to_stand_in = match self.end {
            End::Unfinished => self.turns.len().saturating_sub(self.start.players().len()),
            _ => usize::MAX,
        };
        for (ply, (turn, position)) in self.turns.iter().zip(&positions).enumerate().rev() {
            let mover = position.turn().index();
            let kept = if ply >= first_to_stand_in { 0.0 } else { persistence };
            let own = kept * label[mover] + (1.0 - kept) * f32::from(turn.opinion) / 1_000.0;
            // The others share the rest as they did, and evenly if they had nothing.
            label = std::array::from_fn(|seat| label[seat] + 1e-3 * even(position)[seat]);
            let others = label.iter().sum::<f32>() - label[mover];
            label = label.map(|share| share * (1.0 - own) / others);
            label[mover] = own;
            if turn.is_quiet {
                visit(position, label);
            }
        }
    }

    pub(super) fn to_line(&self) -> String {
        let turns = self.turns.iter().map(|turn| {
            format!(";{} {} {}", long::write(turn.mv), turn.opinion, u8::from(turn.is_quiet))
        });
        let end = match self.end {
            End::Won(winner) => winner.index().to_string(),
            End::Drawn => "=".to_owned(),
            End::Unfinished => "*".to_owned(),
        };
        let (variant, fen) = (self.start.variant(), fen::write(&self.start));
        format!("{variant};{fen};{end}{}", turns.collect::<String>())
    }

    pub(super) fn from_line(line: &str) -> Option<Lesson> {
        let turn = |text: &str| {
            let mut words = text.split(' ');
            let (mv, opinion) = (long::parse(words.next()?)?, words.next()?.parse().ok()?);
            Some(Turn { mv, opinion, is_quiet: words.next()? == "1" })
        };
        let mut fields = line.split(';');
        let variant: Variant = fields.next()?.parse().ok()?;
        Some(Lesson {
            start: fen::parse(variant, fields.next()?).ok()?,
            end: match fields.next()? {
                "=" => End::Drawn,
                "*" => End::Unfinished,
                winner => End::Won(*Player::ALL.get(winner.parse::<usize>().ok()?)?),
            },
            turns: fields.map(turn).collect::<Option<_>>()?,
        })
    }
}

fn even(position: &Position) -> Chances {
    Player::ALL.map(|player| f32::from(position.is_in(player)) / position.players().len() as f32)
}

/// Whether the evaluation can be expected to judge the position without a search.
fn is_quiet(position: &Position, report: &Report) -> bool {
    let (best, line) = (report.best_move(), &report.lines[0]);
    let is_book_ending = !position.variant().is_round() && position.pieces().count() <= 4;
    (matches!(line.score, Score::Centipawns(_)) || line.verdict.is_some())
        && !position.is_check()
        && position.captured(best).is_none()
        && best.promotion.is_none()
        && !is_book_ending
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_lead_from_the_opinions_to_the_result() {
        let start = fen::write(&Position::new(Variant::Chess));
        let labels = |end: &str| {
            let line = format!("chess;{start};{end};e2e4 510 1;e7e5 700 0;g1f3 200 1");
            let mut whites = Vec::new();
            Lesson::from_line(&line).unwrap().for_each_label(0.5, |_, label| {
                whites.insert(0, (100.0 * label[0]).round());
            });
            whites
        };
        assert_eq!(labels("0"), [48.0, 60.0]);
        assert_eq!(labels("*"), [40.0, 20.0]);
    }
}
