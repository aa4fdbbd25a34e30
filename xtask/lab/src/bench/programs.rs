//! Running the released command and its peers, and taking their time and memory.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};

pub(super) struct Run {
    pub(super) output: String,
    pub(super) seconds: f64,
    /// The most that was resident, where the system tells.
    pub(super) megabytes: Option<f64>,
}

impl Run {
    pub(super) fn memory(&self) -> String {
        self.megabytes.map_or("unknown".to_owned(), |megabytes| format!("{megabytes:.0} MB"))
    }
}

/// The `vorchess` that xtask has built beside this program.
pub(super) fn vorchess() -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name("vorchess").with_extension(env::consts::EXE_EXTENSION))
}

/// A program on the path, or where Debian puts games.
pub(super) fn peer(name: &str) -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain([PathBuf::from("/usr/games")]);
    let mut candidates =
        folders.map(|folder| folder.join(name).with_extension(env::consts::EXE_EXTENSION));
    candidates
        .find(|file| file.is_file())
        .with_context(|| format!("{name} is missing: `apt-get install {name}`"))
}

/// Runs a program to its end. Its standard error goes to ours, or with `Output::Both` is kept too.
pub(super) fn run(program: &Path, args: &[impl AsRef<OsStr>], output: Output) -> Result<Run> {
    let mut command = Command::new(program);
    command.args(args);
    run_command(command, output)
}

pub(super) fn run_command(mut command: Command, output: Output) -> Result<Run> {
    let program = PathBuf::from(command.get_program());
    let (mut reader, writer) = std::io::pipe()?;
    let stderr = if output == Output::Both { writer.try_clone()?.into() } else { Stdio::inherit() };
    let started = Instant::now();
    let mut child = command.stdin(Stdio::null()).stdout(writer).stderr(stderr).spawn()?;
    // It holds the pipe's other end, which would keep the output from ever ending.
    drop(command);
    let (id, done, mut bytes) = (child.id(), AtomicBool::new(false), Vec::new());
    let (seconds, megabytes) = thread::scope(|scope| {
        let watcher = scope.spawn(|| peak_megabytes(id, &done));
        let read = reader.read_to_end(&mut bytes);
        let seconds = started.elapsed().as_secs_f64();
        done.store(true, Relaxed);
        read.map(|_| (seconds, watcher.join().ok().flatten()))
    })?;
    ensure!(child.wait()?.success(), "{} failed", program.display());
    Ok(Run { output: String::from_utf8_lossy(&bytes).into_owned(), seconds, megabytes })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    Results,
    Both,
}

fn peak_megabytes(id: u32, done: &AtomicBool) -> Option<f64> {
    let mut peak = None;
    while !done.load(Relaxed) {
        let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok()
        });
        peak = kilobytes.map(|kilobytes: f64| kilobytes / 1024.0).or(peak);
        thread::sleep(Duration::from_millis(25));
    }
    peak
}
