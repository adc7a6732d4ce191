//! The error for bad input: where it is, what is wrong, and what would mend it.

use super::printable;
use std::fmt;
use std::sync::Arc;

pub type Result<T> = std::result::Result<T, InputError>;

/// Where a value came from: `file:line: key`, or an option of the command line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place(Arc<str>);

impl Place {
    pub fn new(text: impl AsRef<str>) -> Place {
        Place(text.as_ref().into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn error(&self, cause: impl fmt::Display) -> InputError {
        InputError::new(cause).or_at(self)
    }

    /// Fails here with `cause` unless `fine`.
    pub fn require(&self, fine: bool, cause: impl fmt::Display) -> Result<()> {
        if fine { Ok(()) } else { Err(self.error(cause)) }
    }
}

/// A scenario, policy or option that cannot be used. Its text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    place: Option<Place>,
    cause: String,
    help: Option<String>,
}

impl InputError {
    pub(crate) fn new(cause: impl fmt::Display) -> InputError {
        InputError { place: None, cause: cause.to_string(), help: None }
    }

    /// Gives it a place, unless it has a more exact one.
    pub(crate) fn or_at(mut self, place: &Place) -> InputError {
        self.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Says first what led to its place, such as a case of a suite.
    pub(crate) fn within(self, outer: &str) -> InputError {
        let place = Place::new(
            self.place.as_ref().map_or(outer.to_owned(), |inner| format!("{outer}: {}", inner.as_str())),
        );
        InputError { place: Some(place), ..self }
    }

    /// Whether it is placed in a built-in file, which is sound by itself.
    pub(crate) fn is_in_built_in(&self) -> bool {
        self.place.as_ref().is_some_and(|place| place.as_str().starts_with("built-in "))
    }

    /// Adds help, unless it has some.
    pub(crate) fn or_help(mut self, help: impl fmt::Display) -> InputError {
        self.help.get_or_insert_with(|| help.to_string());
        self
    }

    pub(crate) fn help(self, help: impl fmt::Display) -> InputError {
        InputError { help: Some(help.to_string()), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{}: ", printable(place.as_str()))?;
        }
        f.write_str(&printable(&self.cause))?;
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {}", printable(help)))
    }
}

impl std::error::Error for InputError {}
