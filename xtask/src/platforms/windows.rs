//! The tests, built for Windows and run under Wine. They start the real program, so they cover a game
//! at the prompt, UCI, matches, the server, and a tournament's file under several processes at once.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::cross::{Cross, Tool, folder};
use crate::ci::step::Done;
use crate::ci::tools::skipped;
use crate::shell::{command, root, run, succeeds};

const TARGET: &str = "x86_64-pc-windows-gnu";
const COMPILER: Tool = Tool("x86_64-w64-mingw32-gcc", &["gcc-mingw-w64-x86-64-win32"]);
const WINE: Tool = Tool("wine", &["wine", "wine64"]);

/// Rust's standard library takes its random numbers from a library that Wine 8 lacks.
const RANDOM_LIBRARY: &str = "drive_c/windows/system32/bcryptprimitives.dll";
const RANDOM_SOURCE: &str = "#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
";

pub(super) fn check() -> Result<Done> {
    let cross = match WINE.get().and_then(|()| Cross::get(TARGET, &COMPILER)) {
        Ok(cross) => cross,
        Err(why) => return skipped("everything on Windows", &why),
    };
    let mut test = cross.cargo(&["test", "--workspace", "--tests", "--no-fail-fast"]);
    test.args(["--exclude", "xtask*", "--exclude", "vorchess-wasm"]);
    // That bot is written in Python, which Wine does not have.
    test.args(["--", "--skip", "the_example_bot_plays_a_whole_game"]);
    test.env(cross.setting("RUNNER"), WINE.0).env("INSTA_UPDATE", "no");
    // insta would ask cargo, which is no Windows program.
    test.env("INSTA_WORKSPACE_ROOT", root());
    let tested = prepare_wine().and_then(|()| run(in_own_wine(&mut test)));
    // Wine's own processes would linger. This ends those of our folder alone.
    let _ = in_own_wine(&mut command("wineserver", &["--kill"])).status();
    tested.map(|()| Done::Passed)
}

/// Keeps away from the user's own Wine and desktop.
fn in_own_wine(command: &mut Command) -> &mut Command {
    command.env("WINEPREFIX", folder().join("wine")).env("WINEDEBUG", "-all");
    command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    command.env("LC_ALL", "C.UTF-8").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY")
}

fn prepare_wine() -> Result<()> {
    let prefix = folder().join("wine");
    fs::create_dir_all(&prefix)?;
    // Otherwise it would stop and start again between the test programs.
    succeeds(in_own_wine(&mut command("wineserver", &["--persistent"])));
    run(in_own_wine(&mut command(WINE.0, &["wineboot"])))?;
    let library = prefix.join(RANDOM_LIBRARY);
    if !library.exists() {
        let source = folder().join("random.c");
        fs::write(&source, RANDOM_SOURCE)?;
        run(command(COMPILER.0, &["-shared", "-o"]).args([library, source]))?;
    }
    Ok(())
}
