/// Why the app could not start or had to stop. It prints as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(why: impl ToString) -> Error {
        Error(why.to_string())
    }

    pub(crate) fn cannot(verb: &str, path: &std::path::Path, why: impl std::fmt::Display) -> Error {
        Error(format!("cannot {verb} {}: {why}", path.display()))
    }
}
