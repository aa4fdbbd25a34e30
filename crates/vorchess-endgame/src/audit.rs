//! Passes over a finished table: proving it, and counting what is in it.

use vorchess_core::board::{Bits, Board as _, Stage, for_each_move};
use vorchess_core::{Position, Setup, Variant};

use crate::layout::{BLOCKS, is_on_axis};
use crate::{Board, EndgameTable, Ending, Tablebase, Value, map_in_parallel};

/// An entry that does not follow from its successors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The position of the entry.
    pub position: Position,
    /// What the table says, if it can be read.
    pub stored: Option<Value>,
    /// The value of the best move, if every table that it takes is at hand.
    pub derived: Option<Value>,
}

/// The valid positions of an ending with one player to move, by what they yield for that player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// How many are won, with White's king on file `a`.
    pub won: u64,
    /// How many are drawn.
    pub drawn: u64,
    /// How many are lost.
    pub lost: u64,
    /// The plies of the longest win, and the first position that has it.
    pub longest_win: Option<(u16, Position)>,
}

impl Tablebase {
    /// Checks each entry of `table` against the moves that the core lists, and gives their number.
    ///
    /// Since distances must fall by one with each move, this proves the table if those that it
    /// leads to are right. Nothing of the backward analysis is used.
    pub fn verify(&self, table: &EndgameTable, threads: usize) -> Result<u64, Box<Mismatch>> {
        let check_block = |block: usize| {
            let (mut prober, mut checked) = (self.prober(), Ok(0));
            table.layout.for_each_position(block, |entry, board| {
                let stored = table.value_at(block, entry);
                let derived = best_of_moves(board, |next| match Ending::on(next) {
                    Some((ending, stronger)) if ending == table.ending() && !next.is_won() => {
                        table.value(next, stronger)
                    }
                    _ => prober.value(next),
                });
                match &mut checked {
                    Ok(count) if stored.is_some() && stored == derived => *count += 1,
                    Ok(_) => {
                        checked = Err(Box::new(Mismatch {
                            position: position_of(board),
                            stored,
                            derived,
                        }));
                    }
                    Err(_) => {}
                }
            });
            checked
        };
        map_in_parallel(threads, 0..BLOCKS, check_block).into_iter().sum()
    }
}

fn best_of_moves(
    board: &Board,
    mut value_of: impl FnMut(&Board) -> Option<Value>,
) -> Option<Value> {
    let (mut best, mut is_known) = (None, true);
    let visit: &mut dyn FnMut(_) = &mut |mv| {
        let mut next = *board;
        next.play(mv);
        let value = value_of(&next).map(Value::before_move);
        (best, is_known) = (best.max(value), is_known && value.is_some());
    };
    for_each_move(board, Stage::All, visit);
    is_known.then(|| best.unwrap_or(if board.in_check() { Value::Loss(0) } else { Value::Draw }))
}

impl EndgameTable {
    /// With the stronger army to move, which is White's, and with the weaker.
    pub fn census(&self) -> [Census; 2] {
        let mut all = <[Census; 2]>::default();
        for block in 0..BLOCKS {
            let (placement, turn) = self.layout.placement(block, 0);
            let (census, images) =
                (&mut all[turn.index()], if is_on_axis(&placement) { 1 } else { 2 });
            self.layout.for_each_position(block, |entry, board| {
                match self.value_at(block, entry) {
                    Some(Value::Win(plies)) => {
                        census.won += images;
                        if census.longest_win.as_ref().is_none_or(|(longest, _)| plies > *longest) {
                            census.longest_win = Some((plies, position_of(board)));
                        }
                    }
                    Some(Value::Draw) => census.drawn += images,
                    Some(Value::Loss(_)) => census.lost += images,
                    None => {}
                }
            });
        }
        all
    }
}

fn position_of(board: &Board) -> Position {
    let mut setup = Setup::empty(Variant::VorChess);
    (setup.turn, setup.house_rules) = (board.turn(), board.house_rules());
    let men = board.occupied().ones();
    setup
        .pieces
        .extend(men.filter_map(|index| Some((board.square_of(index), board.piece_at(index)?))));
    Position::from_setup(&setup).expect("only valid entries are visited")
}
