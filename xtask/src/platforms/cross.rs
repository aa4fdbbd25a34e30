//! Building for another target, and getting the programs that it takes.

use std::path::PathBuf;
use std::process::Command;

use crate::ci::tools::install_packages;
use crate::shell::{add_target, cargo, command, succeeds, target_dir};

/// A program, and the Debian packages that bring it.
pub(super) struct Tool(pub(super) &'static str, pub(super) &'static [&'static str]);

impl Tool {
    /// Installs it if need be, or says what is missing.
    pub(super) fn get(&self) -> Result<(), String> {
        let Tool(program, packages) = *self;
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return Err("this takes Linux on x86-64".to_owned());
        }
        let works = || succeeds(&mut command(program, &["--version"]));
        if works() || install_packages(packages) && works() {
            return Ok(());
        }
        Err(format!("{program} is missing; on Debian, install {}", packages.join(" and ")))
    }
}

/// Where what is made for other platforms is kept between runs.
pub(super) fn folder() -> PathBuf {
    target_dir().join("platforms")
}

pub(super) struct Cross {
    target: &'static str,
    linker: &'static str,
}

impl Cross {
    /// Gets all that building for `target` takes, or says what is missing.
    pub(super) fn get(target: &'static str, c_compiler: &Tool) -> Result<Cross, String> {
        c_compiler.get()?;
        if !add_target(target) {
            return Err(format!("its target is missing; get it with `rustup target add {target}`"));
        }
        Ok(Cross { target, linker: c_compiler.0 })
    }

    /// `cargo` with `args`, for the target.
    pub(super) fn cargo(&self, args: &[&str]) -> Command {
        let mut cargo = cargo(args);
        cargo.args(["--locked", "--target", self.target]).env(self.setting("LINKER"), self.linker);
        // It is built once and seldom changed, so what speeds up a second build is wasted.
        cargo.args(["--config", "profile.dev.incremental=false"]);
        cargo
    }

    /// The variable for one of cargo's settings of the target.
    pub(super) fn setting(&self, name: &str) -> String {
        format!("CARGO_TARGET_{}_{name}", self.target.to_uppercase().replace('-', "_"))
    }
}
