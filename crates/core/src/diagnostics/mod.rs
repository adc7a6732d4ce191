//! What is wrong or suspect in the inputs, and where.

mod error;
mod names;
mod place;
mod text;

pub use error::{FaultKind, InputError, Result};
pub use names::{find, fold, name_or_id, unknown};
pub use place::Place;
pub use text::printable;

/// Gathers the faults and warnings of one pass over the inputs.
///
/// A check that depends on a part which had a fault is left out, so that no fault only echoes another.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    faults: Vec<InputError>,
    warnings: Vec<InputError>,
}

impl Diagnostics {
    /// Notes what makes the inputs unusable. The same fault is noted once.
    pub fn fault(&mut self, fault: InputError) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    /// Notes what is legal but probably not meant.
    pub fn warn(&mut self, warning: InputError) {
        self.warnings.push(warning);
    }

    /// Notes each of some warnings.
    pub fn warn_of(&mut self, warnings: impl IntoIterator<Item = InputError>) {
        self.warnings.extend(warnings);
    }

    /// The value, or `None` with its fault noted.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.fault(fault)).ok()
    }

    /// All the values, or `None` with the fault of every one that has any.
    pub fn keep_all<T>(&mut self, results: impl IntoIterator<Item = Result<T>>) -> Option<Vec<T>> {
        let kept: Vec<Option<T>> = results.into_iter().map(|result| self.keep(result)).collect();
        kept.into_iter().collect()
    }

    /// The faults, in the order in which they were found.
    pub fn faults(&self) -> &[InputError] {
        &self.faults
    }

    /// The warnings, in the order in which they were found.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }

    /// `value`, if nothing at all was wrong on the way to it, or else the first fault.
    pub fn first_fault<T>(&self, value: Option<T>) -> Result<T> {
        match self.faults.first() {
            Some(fault) => Err(fault.clone()),
            None => value.ok_or_else(|| InputError::new("the rule system refused this, and gave no cause")),
        }
    }
}
