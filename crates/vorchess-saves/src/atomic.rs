//! Writing a file in one step, so that a crash leaves either the old contents or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Replaces a file, which keeps its permissions, or makes it.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    replace_with(path, contents, usual_draft)
}

/// As [`replace`], but a new file is readable by its owner alone.
pub fn replace_private(path: &Path, contents: &[u8]) -> io::Result<()> {
    replace_with(path, contents, |folder| NamedTempFile::new_in(folder))
}

/// Writes a new file. Gives `false`, and changes nothing, if the name is taken.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<bool> {
    match filled(usual_draft(folder_of(path))?, contents)?.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(failure) => Err(failure.error),
    }
}

fn replace_with(
    path: &Path,
    contents: &[u8],
    draft_in: fn(&Path) -> io::Result<NamedTempFile>,
) -> io::Result<()> {
    // A link is followed, and a device or a pipe written to, rather than replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return fs::write(path, contents);
    }
    let draft = draft_in(folder_of(&target))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    filled(draft, contents)?.persist(&target).map(drop).map_err(|failure| failure.error)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// Unlike tempfile's own, this has the usual permissions, and errors that name no odd file.
fn usual_draft(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".vorchess").make_in(folder, |path| File::create_new(path))
}

fn filled(mut draft: NamedTempFile, contents: &[u8]) -> io::Result<NamedTempFile> {
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
