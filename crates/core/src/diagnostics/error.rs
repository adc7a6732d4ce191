//! The error for bad input: where it is, what is wrong, and what would mend it.

use super::{Place, printable};
use serde::de::{Expected, Unexpected};
use std::fmt;

/// A value, or what is wrong with the input that should have given it.
pub type Result<T> = std::result::Result<T, InputError>;

/// What sort of fault an [`InputError`] is, for code that must tell them apart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// A line that is not TOML.
    Syntax {
        /// The start of that line.
        line: String,
    },
    /// A table lacks a key.
    Missing {
        /// The key.
        key: String,
    },
    /// A key, an id or a word that is not known.
    Unknown {
        /// As it was written.
        name: String,
        /// What was probably meant.
        nearest: Option<String>,
    },
    /// A value of one type where another belongs.
    WrongType,
    /// A number outside its range.
    OutOfRange,
    /// Text that names no hex of the map.
    NoSuchHex {
        /// As it was written.
        name: String,
    },
    /// Something that exists, but is not allowed here.
    Misplaced {
        /// As it was written.
        name: String,
        /// The nearest that is allowed.
        nearest: String,
    },
    /// Anything else, such as a breach of one system's own rules.
    Other,
}

/// A scenario, policy or option that cannot be used. Its text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(pub(super) Box<Parts>);

/// They are boxed, as the thousands of results that carry an error would each take long to compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Parts {
    place: Option<Place>,
    cause: String,
    help: Option<String>,
    kind: FaultKind,
    /// The faults that the same check found after this one.
    pub further: Vec<InputError>,
}

impl InputError {
    /// One with no place yet.
    pub fn new(cause: impl fmt::Display) -> InputError {
        InputError::of(cause.to_string())
    }

    #[cold]
    #[inline(never)]
    fn of(cause: String) -> InputError {
        InputError(Box::new(Parts {
            place: None,
            cause,
            help: None,
            kind: FaultKind::Other,
            further: Vec::new(),
        }))
    }

    /// The error for a table that lacks `key`.
    pub fn missing(key: &str) -> InputError {
        InputError::new(format!("`{key}` is missing")).of_kind(FaultKind::Missing { key: key.to_owned() })
    }

    /// Says what sort of fault it is.
    pub fn of_kind(mut self, kind: FaultKind) -> InputError {
        self.0.kind = kind;
        self
    }

    /// Notes that `name` is not allowed at its place, and that `nearest` is.
    pub fn meant(self, name: &str, nearest: &str) -> InputError {
        self.of_kind(FaultKind::Misplaced { name: name.to_owned(), nearest: nearest.to_owned() })
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> &FaultKind {
        &self.0.kind
    }

    /// Where it is.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// What is wrong, without the place or the help.
    pub fn cause(&self) -> String {
        printable(&self.0.cause)
    }

    /// What would mend it.
    pub fn advice(&self) -> Option<String> {
        self.0.help.as_deref().map(printable)
    }

    /// Gives it a place, unless it has a more exact one.
    #[cold]
    #[inline(never)]
    pub fn or_at(mut self, place: &Place) -> InputError {
        self.0.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Says first what led to its place, such as a case of a suite.
    pub fn within(mut self, outer: &str) -> InputError {
        let place = match &self.0.place {
            Some(inner) => Place::new(format!("{outer}: {}", inner.as_str())),
            None => Place::new(outer),
        };
        self.0.place = Some(place);
        self
    }

    /// Says first when it holds.
    pub fn under(mut self, condition: &str) -> InputError {
        self.0.cause = format!("{condition}, {}", self.0.cause);
        self
    }

    /// Whether it is placed in a built-in file, which is sound by itself.
    pub fn is_in_built_in(&self) -> bool {
        self.0.place.as_ref().is_some_and(Place::is_built_in)
    }

    /// Adds help, unless it has some.
    pub fn or_help(mut self, help: impl fmt::Display) -> InputError {
        self.0.help.get_or_insert_with(|| help.to_string());
        self
    }

    /// Says what would mend it.
    pub fn help(mut self, help: impl fmt::Display) -> InputError {
        self.0.help = Some(help.to_string());
        self
    }

    /// Whether `later` only says this again. A value that breaks its file's syntax has no other fault.
    pub(super) fn covers(&self, later: &InputError) -> bool {
        match (self.kind(), &self.0.place, &later.0.place) {
            (FaultKind::Syntax { .. }, Some(own), Some(other)) => own.is_same_spot(other),
            _ => self.0.place == later.0.place && self.0.cause == later.0.cause,
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.0.place {
            write!(f, "{}: ", place.as_str())?;
        }
        f.write_str(&self.cause())?;
        if let Some(help) = self.advice() {
            write!(f, "\n  help: {help}")?;
        }
        if let FaultKind::Syntax { line } = self.kind() {
            write!(f, ": the line reads `{}`", printable(line))?;
        }
        Ok(())
    }
}

impl std::error::Error for InputError {}

impl serde::de::Error for InputError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        InputError::new(message)
    }

    #[inline(never)]
    fn duplicate_field(field: &'static str) -> Self {
        InputError::new(format!("`{field}` is given twice"))
    }

    #[inline(never)]
    fn missing_field(field: &'static str) -> Self {
        InputError::missing(field)
    }

    #[inline(never)]
    fn invalid_type(found: Unexpected, wanted: &dyn Expected) -> Self {
        InputError::new(format!("expected {wanted}, found {found}")).of_kind(FaultKind::WrongType)
    }

    #[inline(never)]
    fn invalid_value(found: Unexpected, wanted: &dyn Expected) -> Self {
        match found {
            Unexpected::Signed(number) => {
                InputError::new(format!("{number} is outside {wanted}")).of_kind(FaultKind::OutOfRange)
            }
            _ => InputError::invalid_type(found, wanted),
        }
    }
}
