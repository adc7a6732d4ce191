//! Names match whatever their letter case and word separators, and a miss suggests the nearest.

use super::InputError;
use super::error::FaultKind;

/// The form in which names are compared.
pub fn fold(name: &str) -> String {
    if name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.'))
        && !name.contains("__")
    {
        return name.to_owned();
    }
    let mut folded = String::with_capacity(name.len());
    for letter in name.trim().chars().flat_map(char::to_lowercase) {
        let is_gap = matches!(letter, '-' | '_') || letter.is_whitespace();
        if !(is_gap && folded.ends_with('_')) {
            folded.push(if is_gap { '_' } else { letter });
        }
    }
    folded
}

/// Fills in a name that a file leaves out: `north_farm` is `North farm`.
pub fn name_or_id(name: &mut String, id: &str) {
    if name.is_empty() {
        let mut letters = id.chars().map(|letter| if letter == '_' { ' ' } else { letter });
        *name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    }
}

/// The position of `name` among `known`, each of which is a `what`.
pub fn find<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> Result<usize, InputError> {
    let known: Vec<S> = known.into_iter().collect();
    let wanted = fold(name);
    // Words may be run together, but not numbers: `1_12` is not `11_2`.
    let run_together = || {
        let joined = |name: &str| {
            Some(name.replace('_', "")).filter(|name| !name.contains(|c: char| c.is_ascii_digit()))
        };
        let wanted = joined(&wanted)?;
        let mut alike =
            (0..known.len()).filter(|&at| joined(&fold(known[at].as_ref())).as_ref() == Some(&wanted));
        alike.next().filter(|_| alike.next().is_none())
    };
    let exact = known.iter().position(|other| fold(other.as_ref()) == wanted);
    exact.or_else(run_together).ok_or_else(|| unknown(what, name, &known))
}

/// The error for a `what` that is not among `known`.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: &[S]) -> InputError {
    let name: String = name.chars().take(200).collect();
    let kind = |nearest: Option<&str>| FaultKind::Unknown {
        name: name.clone(),
        nearest: nearest.map(str::to_owned),
    };
    let error = InputError::new(format!("unknown {what} `{name}`")).of_kind(kind(None));
    let wanted = fold(&name);
    let likeness = |other: &str| {
        let other = fold(other);
        let last_part = other.rsplit('/').next().unwrap_or_default();
        let contains = if wanted.len() > 2 && other.contains(&wanted) { 0.5 } else { 0.0 };
        let edits = |other| strsim::normalized_damerau_levenshtein(&wanted, other);
        edits(&other).max(edits(last_part)) + contains
    };
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    match known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => error.help(format!("there is no {what} to choose from here")),
        Some(nearest) if likeness(nearest) >= 0.5 => {
            error.help(format!("did you mean `{nearest}`?")).of_kind(kind(Some(nearest)))
        }
        Some(nearest) if known.len() > 12 => error.help(format!("the nearest is `{nearest}`")),
        Some(_) => error.help(format!("choose from `{}`", known.join("`, `"))),
    }
}
