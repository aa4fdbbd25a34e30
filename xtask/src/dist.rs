//! `cargo xtask dist`: the release archive for this platform.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::licences;
use crate::shell::{cargo, command, root, run, target_dir};

const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "vorchess.bash"),
    ("zsh", "_vorchess"),
    ("fish", "vorchess.fish"),
    ("powershell", "vorchess.ps1"),
];
const COPIED: [&str; 6] =
    ["README.md", "ARCHITECTURE.md", "CONTRIBUTING.md", "LICENSE-APACHE", "LICENSE-MIT", "docs"];

pub(crate) fn build() -> Result<()> {
    run(&mut cargo(&["build", "--release", "--locked", "--package", "vorchess"]))?;
    let name = format!("vorchess-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let dist = target_dir().join("dist");
    let folder = dist.join(&name);
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    fs::create_dir_all(folder.join("completions"))?;

    let program = folder.join(format!("vorchess{EXE_SUFFIX}"));
    copy(&target_dir().join(format!("release/vorchess{EXE_SUFFIX}")), &program)?;
    ensure!(
        !needs_visual_cpp(&fs::read(&program)?),
        "the program needs a library that Windows lacks; RUSTFLAGS may have replaced the flags of \
         .cargo/config.toml"
    );
    for path in COPIED {
        copy(&root().join(path), &folder.join(path))?;
    }
    fs::write(folder.join("LICENSE-THIRD-PARTY"), licences::notices()?)?;
    let vorchess = |args: &[&str]| command(&program.to_string_lossy(), args);
    run(vorchess(&["man-pages"]).arg(folder.join("man/man1")))?;
    for (shell, file) in COMPLETIONS {
        let script = fs::File::create(folder.join("completions").join(file))?;
        run(vorchess(&["completions", shell]).stdout(script))?;
    }

    // Windows opens a zip file with a double click, and its own tar writes one.
    let archive = format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" });
    // Without the variable, macOS adds a file of attributes beside each.
    run(command("tar", &["-caf", &archive, &name])
        .env("COPYFILE_DISABLE", "1")
        .current_dir(&dist))?;
    println!("{}", dist.join(archive).display());
    Ok(())
}

fn needs_visual_cpp(program: &[u8]) -> bool {
    const LIBRARY: &[u8] = b"vcruntime140.dll";
    program.windows(LIBRARY.len()).any(|bytes| bytes.eq_ignore_ascii_case(LIBRARY))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to)
            .map(drop)
            .with_context(|| format!("cannot copy {}", from.display()));
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        copy(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}
