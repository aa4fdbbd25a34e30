use std::collections::BTreeMap;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use vorchess_core::Position;
use vorchess_core::board::{AnyBoard, Board as _};

use crate::{Board, EndgameTable, Ending, Solver, Value};

/// Where tables that were solved earlier are kept.
pub trait Source: Send + Sync + RefUnwindSafe {
    /// The table of `ending`, if a sound one is there.
    fn load(&self, ending: Ending) -> Option<EndgameTable>;
}

/// An ending cannot be solved or checked before this one, which it can turn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the table of {0} is missing")]
pub struct MissingTable(pub Ending);

/// The tables at hand, shared by any number of threads. Those of up to three men always are.
#[derive(Default)]
pub struct Tablebase {
    tables: Mutex<BTreeMap<Ending, Arc<EndgameTable>>>,
    source: Option<Box<dyn Source>>,
}

impl Tablebase {
    /// A tablebase that asks `source` for each larger table when it first needs it.
    pub fn with_source(source: impl Source + 'static) -> Tablebase {
        Tablebase { source: Some(Box::new(source)), ..Tablebase::default() }
    }

    /// The table of `ending`, if it is at hand, or the source has it, or it takes no time to solve.
    pub fn table(&self, ending: Ending) -> Option<Arc<EndgameTable>> {
        if let Some(table) = self.tables().get(&ending) {
            return Some(table.clone());
        }
        match self.source.as_ref().and_then(|source| source.load(ending)) {
            Some(table) => Some(self.insert(table)),
            None => (ending.men() <= Ending::INSTANT_MEN).then(|| self.solve_now(ending)),
        }
    }

    /// The table of `ending`, solved in memory on this thread if it is not at hand. With four men
    /// that takes a moment, and with five a minute or more.
    pub fn solve(&self, ending: Ending) -> Arc<EndgameTable> {
        self.table(ending).unwrap_or_else(|| self.solve_now(ending))
    }

    /// [Solves](Tablebase::solve) the ending of `position` if it is [small](Ending::is_small).
    pub fn prepare(&self, position: &Position) {
        if let Some(ending) = Ending::of(position).filter(Ending::is_small) {
            self.solve(ending);
        }
    }

    fn solve_now(&self, ending: Ending) -> Arc<EndgameTable> {
        let successors = ending.successors().into_iter().map(|next| self.solve(next));
        self.insert(Solver::with_tables(ending, successors.collect()).finish(1))
    }

    /// Adds a table.
    pub fn insert(&self, table: EndgameTable) -> Arc<EndgameTable> {
        self.tables().entry(table.ending()).or_insert_with(|| Arc::new(table)).clone()
    }

    /// Gives back the memory of every table that nobody is using.
    pub fn clear(&self) {
        self.tables().clear();
    }

    /// The value of `position`, if its table is at hand.
    pub fn value(&self, position: &Position) -> Option<Value> {
        self.prober().value_of(position)
    }

    /// A handle for many probes on one thread.
    pub fn prober(&self) -> Prober<'_> {
        Prober { tablebase: Some(self), seen: Vec::new() }
    }

    pub(crate) fn successors_of(
        &self,
        ending: Ending,
    ) -> Result<Vec<Arc<EndgameTable>>, MissingTable> {
        ending
            .successors()
            .into_iter()
            .map(|next| self.table(next).ok_or(MissingTable(next)))
            .collect()
    }

    fn tables(&self) -> MutexGuard<'_, BTreeMap<Ending, Arc<EndgameTable>>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Probes without locking. It asks for each table once, so it does not see one that comes later.
pub struct Prober<'a> {
    tablebase: Option<&'a Tablebase>,
    seen: Vec<(Ending, Option<Arc<EndgameTable>>)>,
}

impl Prober<'_> {
    /// A prober of `tables` and no others.
    pub(crate) fn among(tables: &[Arc<EndgameTable>]) -> Prober<'static> {
        let seen = tables.iter().map(|table| (table.ending(), Some(table.clone())));
        Prober { tablebase: None, seen: seen.collect() }
    }

    /// The value of a valid board, if its table is at hand.
    pub fn value(&mut self, board: &Board) -> Option<Value> {
        self.value_inlined(board)
    }

    pub(crate) fn value_of(&mut self, position: &Position) -> Option<Value> {
        let AnyBoard::VorChess(board) = position.board() else { return None };
        self.value(board)
    }

    #[inline(always)]
    pub(crate) fn value_inlined(&mut self, board: &Board) -> Option<Value> {
        let (ending, stronger) = Ending::on(board)?;
        if let Some(king) = board.piece_at(Board::VORTEX) {
            return Some(if king.owner == board.turn() { Value::Win(0) } else { Value::Loss(0) });
        }
        let place = self.seen.iter().position(|(seen, _)| *seen == ending);
        let place = place.unwrap_or_else(|| self.fetch(ending));
        self.seen[place].1.as_ref()?.value(board, stronger)
    }

    #[cold]
    fn fetch(&mut self, ending: Ending) -> usize {
        self.seen.push((ending, self.tablebase.and_then(|tablebase| tablebase.table(ending))));
        self.seen.len() - 1
    }
}
