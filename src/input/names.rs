//! Names match whatever their letter case and word separators, and a miss suggests the nearest.

use super::InputError;

/// The form in which names are compared.
pub fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// The position of `name` among `known`, each of which is a `what`.
pub fn find<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> Result<usize, InputError> {
    let (known, wanted): (Vec<S>, _) = (known.into_iter().collect(), fold(name));
    known.iter().position(|other| fold(other.as_ref()) == wanted).ok_or_else(|| unknown(what, name, &known))
}

/// The error for a `what` that is not among `known`.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: &[S]) -> InputError {
    let name: String = name.chars().take(200).collect();
    let error = InputError::new(format!("unknown {what} `{name}`"));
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
        Some(nearest) if likeness(nearest) >= 0.5 => error.help(format!("did you mean `{nearest}`?")),
        Some(nearest) if known.len() > 12 => error.help(format!("the nearest is `{nearest}`")),
        Some(_) => error.help(format!("choose from `{}`", known.join("`, `"))),
    }
}
