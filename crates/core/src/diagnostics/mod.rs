//! What is wrong or suspect in the inputs, and where.

mod error;
mod gaps;
mod names;
mod place;
mod text;

pub use error::{FaultKind, InputError, Result};
pub use gaps::Gaps;
pub use names::{find, fold, name_or_id, unknown};
pub use place::{Place, SourceFile};
pub use text::printable;

/// Gathers the faults and warnings of one pass over the inputs.
///
/// A check that depends on a part which had a fault is left out, so that no fault only echoes another.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    faults: Vec<InputError>,
    warnings: Vec<InputError>,
    /// What was left out so that the rest could be checked.
    pub gaps: Gaps,
    is_cut_short: bool,
}

impl Diagnostics {
    /// More than anyone mends in one go.
    pub const MOST_FAULTS: usize = 50;

    /// Notes what makes the inputs unusable, with all that [`Diagnostics::gather`] put in it. The same fault is noted once.
    pub fn fault(&mut self, mut fault: InputError) {
        let further = std::mem::take(&mut fault.0.further);
        if !self.faults.iter().any(|known| known.covers(&fault)) {
            if self.is_full() {
                return self.cut_short();
            }
            self.faults.push(fault);
        }
        further.into_iter().for_each(|fault| self.fault(fault));
    }

    /// Whether it takes no more faults.
    pub fn is_full(&self) -> bool {
        self.faults.len() == Diagnostics::MOST_FAULTS
    }

    /// Notes that the faults so far kept something from being checked.
    pub fn cut_short(&mut self) {
        self.is_cut_short = true;
    }

    /// Whether nothing was [cut short](Diagnostics::cut_short).
    pub fn is_complete(&self) -> bool {
        !self.is_cut_short
    }

    /// All the values, or one error that reads as the first fault and carries the others. It lets a check
    /// that gives a [`Result`] find many faults.
    pub fn gather<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        let errors = results.into_iter().filter_map(|result| result.map(|value| values.push(value)).err());
        let mut errors = errors.take(Diagnostics::MOST_FAULTS + 1);
        let Some(mut first) = errors.next() else { return Ok(values) };
        first.0.further.extend(errors);
        Err(first)
    }

    /// As [`Diagnostics::gather`], for two values of different types.
    pub fn both<T, U>(first: Result<T>, second: Result<U>) -> Result<(T, U)> {
        match (first, second) {
            (Err(mut first), Err(second)) => {
                first.0.further.push(second);
                Err(first)
            }
            (first, second) => Ok((first?, second?)),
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
