//! Other processors, emulated by QEMU. Move generation and search have code of their own for some,
//! and must count the same on all.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::cross::{Cross, Tool};
use crate::ci::step::Done;
use crate::ci::tools::skipped;
use crate::shell::{cargo, command, read, run, target_dir, tool};

const QEMU_X86: Tool = Tool("qemu-x86_64", &["qemu-user"]);
const QEMU_ARM: Tool = Tool("qemu-aarch64", &["qemu-user"]);
const ARM_COMPILER: Tool =
    Tool("aarch64-linux-gnu-gcc", &["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"]);
const ARM: &str = "aarch64-unknown-linux-gnu";
const ARM_LIBRARIES: &str = "/usr/aarch64-linux-gnu";

const PERFTS: [&str; 5] = [
    "perft 5 --variant vorchess",
    "perft 5 --variant vorchess3",
    "perft 4 --variant vortex",
    "perft 4 --variant vortex-free",
    "perft 5 --variant chess",
];

pub(super) fn old_x86() -> Result<Done> {
    on_a_core_2("bench")
}

/// For CI, which has no time for the whole bench.
pub(crate) fn old_x86_briefly() -> Result<Done> {
    on_a_core_2("bench --depth 6")
}

/// It has neither AVX2 nor POPCNT, and QEMU ends a program that uses them.
fn on_a_core_2(bench: &str) -> Result<Done> {
    if let Err(why) = QEMU_X86.get() {
        return skipped("the counts on an x86 processor without AVX2", &why);
    }
    require_same_counts(bench, || command(QEMU_X86.0, &["-cpu", "core2duo", &tool("vorchess")]))?;
    Ok(Done::Passed)
}

pub(super) fn arm() -> Result<Done> {
    let cross = match QEMU_ARM.get().and_then(|()| Cross::get(ARM, &ARM_COMPILER)) {
        Ok(cross) => cross,
        Err(why) => return skipped("everything on Arm", &why),
    };
    run(&mut cross.cargo(&["build", "--package", "vorchess", "--no-default-features"]))?;
    let program = target_dir().join(ARM).join("debug/vorchess").display().to_string();
    // That of a Raspberry Pi 3, which has nothing beyond the first 64-bit instructions.
    let vorchess = || command(QEMU_ARM.0, &["-cpu", "cortex-a53", "-L", ARM_LIBRARIES, &program]);
    require_same_counts("bench", vorchess)?;
    Ok(Done::Passed)
}

fn require_same_counts(bench: &str, emulated: impl Fn() -> Command) -> Result<()> {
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
    for line in PERFTS.into_iter().chain([bench]) {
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

#[test]
fn counts_are_compared_and_speeds_are_not() {
    let output = "chess  120 nodes  9 nps\n340 nodes 7 nps\n4865609\n";
    assert_eq!(without_speeds(output), ["chess  120", "340", "4865609"]);
}
