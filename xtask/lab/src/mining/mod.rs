//! `cargo xtask puzzles` and `cargo xtask book`, which write the files of `vorchess-study/data`.

mod blunders;
pub(crate) mod book;
mod difficulty;
pub(crate) mod puzzles;
mod solution;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use vorchess_engine::Engine;

use crate::selfplay::{cores, in_parallel, progress_bar};
use crate::workspace_root;

/// Where a run keeps its games, and where it puts what it makes of them.
#[derive(clap::Args)]
struct Run {
    /// Decides every game
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// The folder for the games played so far, from which a run that was cut short goes on
    /// [default: target/mining]
    #[arg(long, value_name = "FOLDER")]
    work: Option<PathBuf>,
    /// The folder to write to [default: crates/vorchess-study/data]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl Run {
    /// A line for each game, from `play` with its seed, until there are `enough`. Those that an
    /// earlier run under `name` has played are not played again.
    fn games(
        &self,
        name: &str,
        enough: impl Fn(&[String]) -> bool,
        play: impl Fn(u64) -> String + Sync,
    ) -> Result<Vec<String>> {
        let folder = self.work.clone().unwrap_or_else(|| workspace_root().join("target/mining"));
        let path = folder.join(format!("{name}-seed-{}", self.seed));
        let cannot = || format!("cannot write {}", path.display());
        let (mut file, mut lines) = resume(&path).with_context(cannot)?;
        let bar = progress_bar(name, 0);
        while !enough(&lines) {
            let (first, count) =
                ((u64::from(self.seed) << 32) + lines.len() as u64, 8 * cores() as u64);
            bar.inc_length(count);
            let more = in_parallel(&bar, count, |number| play(first + number));
            file.write_all((more.join("\n") + "\n").as_bytes()).with_context(cannot)?;
            lines.extend(more);
        }
        bar.finish_and_clear();
        Ok(lines)
    }

    fn write(&self, name: &str, header: &str, lines: &[String]) -> Result<()> {
        let data = || workspace_root().join("crates/vorchess-study/data");
        let path = self.out.clone().unwrap_or_else(data).join(name);
        let text = format!("{header}\n{}\n", lines.join("\n"));
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        println!("{}: {} lines", path.display(), lines.len());
        Ok(())
    }
}

/// The file to append to, and its whole lines. A run that was killed may have left half of one.
fn resume(path: &Path) -> std::io::Result<(File, Vec<String>)> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::options().create(true).append(true).open(path)?;
    let text = fs::read_to_string(path)?;
    let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
    file.set_len(whole.len() as u64)?;
    Ok((file, whole.lines().map(str::to_owned).collect()))
}

fn engine_with(megabytes: usize) -> Engine {
    let mut engine = Engine::new();
    engine.set_hash_megabytes(megabytes).expect("a few megabytes are free");
    engine
}

#[test]
fn a_run_that_was_cut_short_goes_on_to_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let run = Run { seed: 7, work: Some(folder.path().into()), out: None };
    let whole = run.games("a", |it| it.len() > 5, |seed| seed.to_string()).unwrap();

    let cut = format!("kept\n{}", &whole[1][..3]);
    fs::write(folder.path().join("b-seed-7"), cut).unwrap();
    let resumed = run.games("b", |it| it.len() > 5, |seed| seed.to_string()).unwrap();
    assert_eq!((&*resumed[0], &resumed[1..6]), ("kept", &whole[1..6]));
}
