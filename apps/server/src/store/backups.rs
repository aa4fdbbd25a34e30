//! Backing up a SQLite file, and putting a backup in its place.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sqlx::{Connection, SqliteConnection};
use tempfile::NamedTempFile;

use super::error::{StoreError, StoreResult};
use super::location::Location;
use super::sqlite;
use super::transfer::{block_on, existing_file};
use crate::error::Error;

/// What SQLite adds to a database's name for each of its files. The database itself is moved last,
/// so that no log is ever left for another one to pick up.
const ENDINGS: [&str; 4] = ["-wal", "-shm", "-journal", ""];

/// Copies a SQLite file as it is at one moment, even while a server is using it.
///
/// `database` is as in [`Settings`](crate::Settings). The file `to` must not exist, and appears
/// only once it is whole.
pub fn backup(database: Option<&str>, to: &Path) -> Result<(), Error> {
    let source = Location::parse(database)?;
    let path = existing_file(&source, "back up PostgreSQL with its own tools, such as pg_dump")?;
    let unwritable =
        |why: &dyn ToString| Error::Backup { file: to.to_owned(), cause: why.to_string() };
    if to.exists() {
        return Err(unwritable(&"it exists already"));
    }
    block_on(async {
        let mut connection = sqlite::open_read_only(path).await.map_err(|e| source.unusable(e))?;
        let draft = draft(&mut connection, to).await.map_err(|error| unwritable(&error))?;
        publish(draft, to).map_err(|error| unwritable(&error))
    })
}

/// Puts a copy of the backup `from` in the place of a stopped server's SQLite file.
///
/// `database` is as in [`Settings`](crate::Settings). A file that was there is kept, with its
/// write-ahead log, under the name that is returned.
pub fn restore(database: Option<&str>, from: &Path) -> Result<Option<PathBuf>, Error> {
    let (source, target) = (Location::File(from.to_owned()), Location::parse(database)?);
    let Location::File(path) = &target else {
        return Err(target.unusable("restore PostgreSQL with its own tools, such as pg_restore"));
    };
    let from = from.canonicalize().map_err(|error| source.unusable(error.kind()))?;
    // SQLite keeps its log beside the file that a link leads to.
    let path = path.canonicalize().unwrap_or(path.clone());
    if path == from {
        return Err(target.unusable("it is the backup itself"));
    }
    block_on(async {
        let mut backup = open_whole(&from).await.map_err(|error| source.unusable(error))?;
        let replaced = replace(&path, &mut backup).await;
        let _ = backup.close().await;
        replaced.map_err(|error| target.unusable(error))
    })
}

async fn open_whole(backup: &Path) -> StoreResult<SqliteConnection> {
    let mut connection = sqlite::open_read_only(backup).await?;
    let sql = "SELECT EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'games')";
    if !sqlx::query_scalar(sql).fetch_one(&mut connection).await? {
        return Err(StoreError::failed("it is not a backup of a server"));
    }
    let check = sqlx::query_scalar("PRAGMA integrity_check(1)");
    let verdict: String = check.fetch_one(&mut connection).await?;
    if verdict != "ok" {
        return Err(StoreError::Failed(format!("it is damaged: {verdict}")));
    }
    Ok(connection)
}

async fn replace(path: &Path, backup: &mut SqliteConnection) -> StoreResult<Option<PathBuf>> {
    let _lock = sqlite::Lock::take(path).await?;
    let draft = draft(backup, path).await?;
    let swap = || {
        if let Ok(old) = fs::metadata(path) {
            inherit_access(draft.as_file(), &old)?;
        }
        let kept = set_aside(path)?;
        publish(draft, path).map(|()| kept)
    };
    swap().map_err(StoreError::failed)
}

/// The server may run as another user than whoever restores.
fn inherit_access(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}

fn set_aside(path: &Path) -> io::Result<Option<PathBuf>> {
    let is_free = |name: &PathBuf| ENDINGS.iter().all(|end| !sqlite::beside(name, end).exists());
    let mut names = (1..).map(|n| sqlite::beside(path, &format!(".replaced-{n}")));
    let (kept, was_there) = (names.find(is_free).expect("the names never end"), path.exists());
    for ending in ENDINGS {
        let file = sqlite::beside(path, ending);
        if file.exists() {
            fs::rename(file, sqlite::beside(&kept, ending))?;
        }
    }
    Ok(was_there.then_some(kept))
}

/// A whole copy on the disk, in the folder of `destination`.
async fn draft(source: &mut SqliteConnection, destination: &Path) -> StoreResult<NamedTempFile> {
    let draft = folder(destination).and_then(NamedTempFile::new_in);
    let draft = draft.map_err(|error| StoreError::failed(error.kind()))?;
    let name = draft.path().to_str().ok_or(StoreError::failed("its folder is not Unicode"))?;
    sqlx::query("VACUUM INTO $1").bind(name).execute(source).await?;
    draft.as_file().sync_all().map_err(StoreError::failed)?;
    Ok(draft)
}

fn publish(draft: NamedTempFile, destination: &Path) -> io::Result<()> {
    draft.persist_noclobber(destination)?;
    // So that the name outlasts a power cut too. Not every system can flush a folder.
    let _ = File::open(folder(destination)?).and_then(|folder| folder.sync_all());
    Ok(())
}

fn folder(file: &Path) -> io::Result<PathBuf> {
    Ok(std::path::absolute(file)?.with_file_name(""))
}
