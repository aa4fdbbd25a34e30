//! `cargo xtask load`: real WebSocket players against servers that it starts on loopback.

mod baseline;
mod cost;
mod crowd;
mod database;
mod engines;
mod fairness;
mod node;
mod players;
mod report;
mod script;
mod site;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum, value_parser};

use crate::fairness::{Case, Rig};
use crate::report::Report;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Section {
    /// Many games at once: delay, memory, busy engines, and what outlives kill -9
    Crowd,
    /// The cost of a move, by the length of its game and the number of games stored
    Cost,
    /// Many people who seek a game at the same moment
    Seekers,
    /// The delay of a move while passwords are checked without pause
    SignIns,
    /// The cost of a profile and a leaderboard, by the number of games stored
    Archive,
    /// All the cases below, in which a few clients could spoil it for the rest
    Fairness,
    /// A person plays level 1 while others watch sixty games of level 8
    Reply,
    /// Nine events of 32 computers, from one address
    Shares,
    /// The dearest files to import
    Import,
    /// An import of many games on one line, and one whose caller leaves
    OneLine,
    /// Fifty analysis boards that are never read
    Unread,
    /// 200 strangers fetch a game of 6,000 plies while it is played
    Readers,
    /// One result in a tournament of 300, all following it
    Followers,
    /// A Swiss of 1,000, in which every game is forfeited
    Swiss,
}

const FAIRNESS: [(Section, Case); 8] = [
    (Section::Reply, fairness::computers::reply),
    (Section::Shares, fairness::computers::shares),
    (Section::Import, fairness::documents::import),
    (Section::OneLine, fairness::documents::one_line),
    (Section::Unread, fairness::documents::unread),
    (Section::Readers, fairness::readers::long_game),
    (Section::Followers, fairness::tournaments::followers),
    (Section::Swiss, fairness::tournaments::swiss),
];

/// Measure the server under load, on loopback.
#[derive(Parser)]
#[command(bin_name = "cargo xtask load")]
struct Args {
    /// What to measure [default: everything, which takes about seven minutes]
    sections: Vec<Section>,
    /// Games at once, each with two sockets
    #[arg(long, default_value_t = 5_000, value_parser = value_parser!(u32).range(1..=9_000))]
    games: u32,
    /// How long each spell of play lasts
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u64).range(4..=120))]
    seconds: u64,
    /// How many seek at once
    #[arg(long, default_value_t = 1_000, value_parser = value_parser!(u32).range(2..=4_000))]
    seekers: u32,
    /// Games in the archive that is compared with one of 10,000
    #[arg(long, default_value_t = 1_000_000)]
    #[arg(value_parser = value_parser!(u32).range(20_000..=10_000_000))]
    stored: u32,
    /// Ask for brief views, as a bot would, and not for all that the page shows
    #[arg(long)]
    brief: bool,
    /// Use a throwaway PostgreSQL cluster instead of SQLite
    #[arg(long)]
    postgres: bool,
    /// Servers, with opponents on different ones
    #[arg(long, default_value_t = 1, requires = "postgres")]
    #[arg(value_parser = value_parser!(u8).range(1..=4))]
    nodes: u8,
}

fn main() -> Result<()> {
    let args = Args::parse();
    ensure!(cfg!(target_os = "linux"), "this reads memory and CPU time from Linux's /proc");
    let descriptors = u64::from(args.seekers.max(args.games * 2)) + 1_000;
    let allowed = rlimit::increase_nofile_limit(descriptors)?;
    ensure!(allowed >= descriptors, "{descriptors} open files are needed; see `ulimit -Hn`");

    let cluster = args.postgres.then(|| std::env::var("VORCHESS_TEST_POSTGRES")).transpose();
    let cluster = cluster.context("run this as `cargo xtask load`, which starts the cluster")?;
    let mut report = Report::default();
    let wants = |section| args.sections.is_empty() || args.sections.contains(&section);
    // One thread, so that the generator takes at most one core.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut result = Ok(());
    if wants(Section::Crowd) {
        result = crowd::measure(&runtime, &args, cluster.as_deref(), &mut report);
    }
    if wants(Section::Cost) && result.is_ok() {
        result = runtime.block_on(cost::measure(&args, cluster.as_deref(), &mut report));
    }
    if wants(Section::Seekers) && result.is_ok() {
        result = runtime.block_on(site::seekers::measure(&args, cluster.as_deref(), &mut report));
    }
    if wants(Section::SignIns) && result.is_ok() {
        result = site::sign_ins::measure(&runtime, &args, cluster.as_deref(), &mut report);
    }
    if wants(Section::Archive) && result.is_ok() {
        result = runtime.block_on(site::archive::measure(&args, cluster.as_deref(), &mut report));
    }
    let rig = Rig::new(&runtime, cluster.as_deref());
    for (section, case) in FAIRNESS {
        if (wants(Section::Fairness) || wants(section)) && result.is_ok() {
            result = case(&rig, &mut report);
        }
    }
    print!("{report}");
    result
}
