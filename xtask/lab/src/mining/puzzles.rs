//! Mining puzzles from one game after another, until there are enough that differ.

use std::collections::HashSet;

use anyhow::Result;
use vorchess_core::Variant;
use vorchess_study::{Puzzle, symmetry_key};

use super::Run;
use super::blunders::puzzles_of_a_game;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    variant: Variant,
    /// How many puzzles to find
    #[arg(long)]
    count: usize,
    /// The nodes of the search that confirms each of the solver's moves
    #[arg(long, default_value_t = 200_000)]
    nodes: u64,
    #[command(flatten)]
    run: Run,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let name = format!("{}-puzzles-{}", self.variant.id(), self.nodes);
        let enough = |games: &[String]| self.distinct(games).len() >= self.count;
        let games = self.run.games(&name, enough, |seed| {
            puzzles_of_a_game(self.variant, seed, self.nodes)
                .iter()
                .map(Puzzle::to_string)
                .collect::<Vec<_>>()
                .join("|")
        })?;
        let mut puzzles = self.distinct(&games);
        puzzles.truncate(self.count);
        puzzles.sort_by(|one, other| (one.rating, &one.id).cmp(&(other.rating, &other.id)));
        let lines: Vec<_> = (puzzles.into_iter())
            // Themes are read again, so that a change to them needs no new games.
            .map(|it| Ok(Puzzle::new(&it.position()?, it.moves, it.rating).to_string()))
            .collect::<Result<_>>()?;
        self.run.write(&format!("{}.puzzles", self.variant.id()), Puzzle::HEADER, &lines)
    }

    /// The puzzles of `games`, without any that has an earlier one's id, or by symmetry its position.
    fn distinct(&self, games: &[String]) -> Vec<Puzzle> {
        let (mut ids, mut keys) = (HashSet::new(), HashSet::new());
        let all = games.iter().flat_map(|game| game.split('|'));
        all.filter_map(|line| Puzzle::read(self.variant, line))
            .filter(|it| it.position().is_ok_and(|position| keys.insert(symmetry_key(&position))))
            .filter(|it| ids.insert(it.id.clone()))
            .collect()
    }
}
