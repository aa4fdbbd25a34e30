//! Writing a file in one step, so that a crash leaves either the old contents or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use tempfile::{NamedTempFile, PersistError};

/// The waits between attempts to rename a file that is held, about two seconds in all.
const PAUSES_MS: [u64; 8] = [5, 10, 25, 50, 100, 250, 500, 1000];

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
    let draft = filled(usual_draft(folder_of(path))?, contents)?;
    match rename_patiently(draft, is_held, |draft| draft.persist_noclobber(path)) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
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
    rename_patiently(filled(draft, contents)?, is_held, |draft| draft.persist(&target))
}

/// Whether Windows refuses because a virus scanner, an indexer or a backup has the file open.
fn is_held(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

fn rename_patiently(
    mut draft: NamedTempFile,
    may_pass: fn(&io::Error) -> bool,
    mut rename: impl FnMut(NamedTempFile) -> Result<File, PersistError>,
) -> io::Result<()> {
    let mut pauses = PAUSES_MS.into_iter();
    loop {
        let Err(PersistError { error, file }) = rename(draft) else { return Ok(()) };
        let pause = pauses.next().filter(|_| may_pass(&error)).ok_or(error)?;
        thread::sleep(Duration::from_millis(pause));
        draft = file;
    }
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

#[test]
fn a_rename_is_tried_again_only_while_the_file_is_held() {
    use io::ErrorKind::{ResourceBusy, StorageFull};

    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, failures: &[io::ErrorKind]| {
        let (path, mut failures) = (folder.path().join(name), failures.iter());
        let draft = filled(usual_draft(folder.path())?, b"1. e4")?;
        let rename = |file: NamedTempFile| match failures.next() {
            Some(&kind) => Err(PersistError { error: kind.into(), file }),
            None => file.persist(&path),
        };
        rename_patiently(draft, |error| error.kind() == ResourceBusy, rename)?;
        fs::read(path)
    };
    assert_eq!(save("held", &[ResourceBusy; 2]).unwrap(), b"1. e4");
    assert_eq!(save("full", &[ResourceBusy, StorageFull]).unwrap_err().kind(), StorageFull);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "no draft is left");
}
