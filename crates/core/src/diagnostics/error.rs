//! The error for bad input: where it is, what is wrong, and what would mend it.

use super::{Place, printable};
use std::fmt;

pub type Result<T> = std::result::Result<T, InputError>;

/// What is known of an error besides its words, by which a check can go on past it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The table at its place lacks this key.
    Missing(String),
    /// A name that is not known, and what was probably meant.
    Unknown(String, Option<String>),
    /// A number outside its range, and the nearest inside it.
    Outside(String),
}

/// A scenario, policy or option that cannot be used. Its text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub place: Option<Place>,
    cause: String,
    pub help: Option<String>,
    pub clue: Option<Box<FaultKind>>,
}

impl InputError {
    pub fn new(cause: impl fmt::Display) -> InputError {
        InputError { place: None, cause: cause.to_string(), help: None, clue: None }
    }

    pub fn missing(key: &str) -> InputError {
        InputError::new(format!("`{key}` is missing")).clue(FaultKind::Missing(key.to_owned()))
    }

    pub fn clue(self, clue: FaultKind) -> InputError {
        InputError { clue: Some(Box::new(clue)), ..self }
    }

    /// Notes that the text `wrong` at its place was probably meant to be `right`.
    pub fn meant(self, wrong: &str, right: &str) -> InputError {
        self.clue(FaultKind::Unknown(wrong.to_owned(), Some(right.to_owned())))
    }

    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// What is wrong, without the place or the help.
    pub fn cause(&self) -> String {
        printable(&self.cause)
    }

    pub fn advice(&self) -> Option<String> {
        self.help.as_deref().map(printable)
    }

    /// Gives it a place, unless it has a more exact one.
    pub fn or_at(mut self, place: &Place) -> InputError {
        self.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Says first what led to its place, such as a case of a suite.
    pub fn within(self, outer: &str) -> InputError {
        let place = Place::new(
            self.place.as_ref().map_or(outer.to_owned(), |inner| format!("{outer}: {}", inner.as_str())),
        );
        InputError { place: Some(place), ..self }
    }

    /// Says first when it holds.
    pub fn under(self, condition: &str) -> InputError {
        InputError { cause: format!("{condition}, {}", self.cause), ..self }
    }

    /// Whether it is placed in a built-in file, which is sound by itself.
    pub fn is_in_built_in(&self) -> bool {
        self.place.as_ref().is_some_and(Place::is_built_in)
    }

    /// Adds help, unless it has some.
    pub fn or_help(mut self, help: impl fmt::Display) -> InputError {
        self.help.get_or_insert_with(|| help.to_string());
        self
    }

    pub fn help(self, help: impl fmt::Display) -> InputError {
        InputError { help: Some(help.to_string()), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{}: ", place.as_str())?;
        }
        f.write_str(&printable(&self.cause))?;
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {}", printable(help)))
    }
}

impl std::error::Error for InputError {}

impl serde::de::Error for InputError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        InputError::new(message)
    }

    fn missing_field(field: &'static str) -> Self {
        InputError::missing(field)
    }
}
