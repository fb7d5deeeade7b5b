//! The one error type: a sentence for the user that names the file, the place and the cause, and a kind for a program.

use std::{fmt, io, path::Path};

/// The result of anything that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

/// A request or an input that cannot be used, or a file that cannot be read or written.
///
/// Time that runs out is not an error. It gives [`Verdict::Unknown`](crate::puzzle::Verdict::Unknown).
/// Two errors are equal if they say the same.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// The bytes of the message that name the place.
    place: usize,
}

/// What went wrong, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A request or an input is wrong. [`Error::place`] says where.
    Input,
    /// An input or a job is past one of the stated limits of size.
    Limit,
    /// A read or a write failed, in this way.
    Io(io::ErrorKind),
    /// A file is of a format that only a later release reads.
    NewerFormat,
}

const SEPARATOR: &str = ": ";

impl Error {
    /// An error in the input that says `message`.
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Input, message)
    }

    /// An error of this kind that says `message`.
    #[doc(hidden)]
    pub fn of(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), place: 0 }
    }

    /// A failure to `action` ("read", "write") a stream, which the caller names.
    #[doc(hidden)]
    pub fn cannot(action: &str, cause: &io::Error) -> Self {
        Self::of(ErrorKind::Io(cause.kind()), format!("cannot {action} it: {cause}"))
    }

    /// A failure to `action` the file at `path`.
    #[doc(hidden)]
    pub fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        Self::cannot(action, cause).at(path.display())
    }

    /// The same error, with the file or line where it arose in front.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        let message = format!("{place}{SEPARATOR}{}", self.message);
        Self { kind: self.kind, place: message.len() - self.reason().len(), message }
    }

    /// The same error, with one more sentence.
    #[doc(hidden)]
    #[must_use]
    pub fn and(self, sentence: impl fmt::Display) -> Self {
        Self { message: format!("{}. {sentence}", self.message), ..self }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where it arose, such as `boards.csv: line 7`, if that is known.
    pub fn place(&self) -> Option<&str> {
        self.message[..self.place].strip_suffix(SEPARATOR)
    }

    /// The message without its place.
    pub fn reason(&self) -> &str {
        &self.message[self.place..]
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.message == other.message
    }
}

impl Eq for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Refuses a file whose `format` has a version past the `known` one. Every stored format says so in these words.
pub fn refuse_newer(format: &str, version: u64, known: u64) -> Result<()> {
    if version > known {
        refuse!(NewerFormat: "it needs a newer Seamstress: it has {format} {version}, and this one reads up to {known}");
    }
    Ok(())
}

/// Returns an [`Error`] with a formatted message: `refuse!("…")` for bad input, or `refuse!(Limit: "…")` for that kind.
#[macro_export]
macro_rules! refuse {
    ($kind:ident: $($argument:tt)*) => { return Err($crate::Error::of($crate::ErrorKind::$kind, format!($($argument)*))) };
    ($($argument:tt)*) => { return Err($crate::Error::new(format!($($argument)*))) };
}
pub use crate::refuse;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_add_up_and_leave_the_kind_and_the_reason() {
        let error = Error::of(ErrorKind::Limit, "too long: 9");
        assert_eq!(error.place(), None);
        let error = error.at("line 7").at("é.csv");
        assert_eq!(
            (error.kind(), error.place(), error.reason()),
            (ErrorKind::Limit, Some("é.csv: line 7"), "too long: 9")
        );
        assert_eq!(error, Error::new("é.csv: line 7: too long: 9"));
    }
}
