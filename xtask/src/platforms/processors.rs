//! Other processors, emulated by QEMU. Move generation and search have code of their own for some,
//! and must count the same on all.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::cross::{Cross, Tool, folder};
use crate::ci::step::Done;
use crate::ci::tools::skipped;
use crate::shell::{cargo, command, read, run, target_dir, tool};

const QEMU_X86: Tool = Tool("qemu-x86_64", &["qemu-user"]);
const QEMU_ARM: Tool = Tool("qemu-aarch64", &["qemu-user"]);
const ARM_COMPILER: Tool =
    Tool("aarch64-linux-gnu-gcc", &["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"]);
const ARM: &str = "aarch64-unknown-linux-gnu";
const ARM_LIBRARIES: &str = "/usr/aarch64-linux-gnu";

const COUNTS: [&str; 6] = [
    "perft 5 --variant vorchess",
    "perft 5 --variant vorchess3",
    "perft 4 --variant vortex",
    "perft 4 --variant vortex-free",
    "perft 5 --variant chess",
    "bench",
];

/// A Core 2 has neither AVX2 nor POPCNT, and QEMU ends a program that uses them.
pub(crate) fn old_x86() -> Result<Done> {
    if let Err(why) = QEMU_X86.get() {
        return skipped("the counts on an x86 processor without AVX2", &why);
    }
    require_same_counts(|| command(QEMU_X86.0, &["-cpu", "core2duo", &tool("vorchess")]))?;
    Ok(Done::Passed)
}

pub(super) fn arm() -> Result<Done> {
    let cross = match QEMU_ARM.get().and_then(|()| Cross::get(ARM, &ARM_COMPILER)) {
        Ok(cross) => cross,
        Err(why) => return skipped("everything on Arm", &why),
    };
    run(&mut cross.cargo(&["build", "--package", "vorchess"]))?;
    let program = target_dir().join(ARM).join("debug/vorchess").display().to_string();
    // That of a Raspberry Pi 3, which has nothing beyond the first 64-bit instructions.
    let vorchess = || command(QEMU_ARM.0, &["-cpu", "cortex-a53", "-L", ARM_LIBRARIES, &program]);
    require_same_counts(vorchess)?;
    require_a_stored_game(vorchess())?;
    Ok(Done::Passed)
}

fn require_same_counts(emulated: impl Fn() -> Command) -> Result<()> {
    // This has the features of the test step's build, which therefore serves again.
    run(&mut cargo(&[
        "test",
        "--workspace",
        "--locked",
        "--no-run",
        "--quiet",
        "--test",
        "serve",
    ]))?;
    for line in COUNTS {
        let count = |mut vorchess: Command| read(vorchess.args(line.split(' ')));
        let (here, there) = (count(command(&tool("vorchess"), &[]))?, count(emulated())?);
        let (here, there) = (without_speeds(&here), without_speeds(&there));
        ensure!(here == there, "`{line}` counts {here:?} here, but {there:?} there");
        eprintln!("both count {}", here.last().context("nothing was counted")?);
    }
    Ok(())
}

fn without_speeds(output: &str) -> Vec<&str> {
    output.lines().map(|line| line.split_once(" nodes").map_or(line, |(count, _)| count)).collect()
}

/// The server has the parts that are written in C.
fn require_a_stored_game(mut vorchess: Command) -> Result<()> {
    vorchess.args(["serve", "--listen", "127.0.0.1:0", "--no-endgames", "--database"]);
    let mut server = vorchess.arg(folder().join("arm.db")).stdout(Stdio::piped()).spawn()?;
    let answer = create_game(server.stdout.take().expect("it is piped"));
    server.kill()?;
    server.wait()?;
    let answer = answer?;
    ensure!(answer.contains(" 201 Created"), "the server answers a new game with {answer}");
    Ok(())
}

fn create_game(server_output: impl Read) -> Result<String> {
    let line = BufReader::new(server_output).lines().next().context("the server has ended")??;
    let address = line.trim_start_matches("Listening on http://").trim_end_matches('/');
    let (mut stream, mut answer) = (TcpStream::connect(address)?, String::new());
    write!(
        stream,
        "POST /api/v1/games HTTP/1.0\r\nHost: {address}\r\nContent-Length: 2\r\n\r\n{{}}"
    )?;
    stream.read_to_string(&mut answer)?;
    Ok(answer)
}

#[test]
fn counts_are_compared_and_speeds_are_not() {
    let output = "chess  120 nodes  9 nps\n340 nodes 7 nps\n4865609\n";
    assert_eq!(without_speeds(output), ["chess  120", "340", "4865609"]);
}
