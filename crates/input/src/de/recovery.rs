//! Reading on past a fault, to find all that a tree has. The tree is never changed.
//!
//! A key or word that is a slip for another is read as that one. serde gives up at any other fault, so the
//! reading starts again without the faulty part: a value has a stand-in, and a table, or a value whose stand-in
//! is refused too, is left out. Such parts are noted as [`Gaps`], by which later faults are known for echoes.

use super::required::RequiredKeys;
use super::{Entry, Fields, NodeReader};
use crate::node::{Node, Value};
use crate::{Diagnostics, FaultKind, InputError, Result, fold};
use sandtable_core::Gaps;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

/// It passes for a number, a switch, a name and a list of any of them.
const STAND_IN: i64 = 1;
/// The reading does not start again once it has passed so many values in all.
const MOST_STEPS: usize = 1_000_000;
/// The keys that say which hexes a map has.
const MAP_SIZE: [&str; 3] = ["columns", "rows", "sheets"];

/// What could be read of a tree.
pub(crate) struct Recovered<T> {
    pub value: T,
    /// It had no fault. Any other value is fit only to be checked further.
    pub is_sound: bool,
}

impl Node {
    /// Reads it as a `T`, and notes every fault. It gives nothing if `T` or a `vital` part cannot be made out.
    pub(crate) fn read_all<T: DeserializeOwned + schemars::JsonSchema>(
        &self,
        vital: &[&Node],
        faults: &mut Diagnostics,
    ) -> Option<Recovered<T>> {
        if let Ok(value) = self.read() {
            return Some(Recovered { value, is_sound: true });
        }
        let state = State { faults: std::mem::take(faults), ..State::default() };
        let earlier_gaps = state.faults.gaps.clone();
        let recovery = Recovery { required: RequiredKeys::of::<T>(), earlier_gaps, state: state.into() };
        let value = loop {
            match self.placed(T::deserialize(NodeReader { node: self, recovery: Some(&recovery) })) {
                Ok(value) => break Some(value),
                Err(error) => recovery.blame(self, &[], &error),
            }
            let mut state = recovery.state.borrow_mut();
            state.has_blamed = false;
            if state.mends.contains_key(&address(self)) || state.faults.is_full() || state.steps > MOST_STEPS
            {
                break None;
            }
        };
        let value = value.filter(|_| !vital.iter().any(|node| recovery.leaves_out(node)));
        *faults = recovery.state.into_inner().faults;
        if value.is_none() {
            faults.cut_short();
        }
        Some(Recovered { value: value?, is_sound: false })
    }
}

/// Notes a fault that a later check found, unless it may only follow from a part that was left out.
/// Only a name can be judged then: any other check may have counted on that part.
pub(crate) fn note_unless_echo(fault: InputError, faults: &mut Diagnostics) {
    let may_echo = match fault.kind() {
        FaultKind::Unknown { name, .. } => faults.gaps.may_hold(name),
        FaultKind::NoSuchHex { name } => {
            MAP_SIZE.into_iter().chain([&**name]).any(|key| faults.gaps.may_hold(key))
        }
        _ => !faults.gaps.is_empty(),
    };
    if may_echo { faults.cut_short() } else { faults.fault(fault) }
}

/// Whether `written` is at most two keystrokes from `meant`.
pub fn is_slip(written: &str, meant: &str) -> bool {
    strsim::damerau_levenshtein(&fold(written), &fold(meant)) <= 2
}

/// A misspelt id makes a new entry that lacks most keys, so its error names the likely one.
pub(super) fn suspect_new_entry(error: InputError, node: &Node, siblings: &[Entry]) -> InputError {
    let lacks_key = matches!(error.kind(), FaultKind::Missing { .. }) && error.place() == Some(&node.place);
    let Some((id, _)) = siblings.iter().find(|(_, other)| lacks_key && std::ptr::eq(*other, node)) else {
        return error;
    };
    let is_fuller = |other: &Node| other.entries().count() > node.entries().count();
    match siblings.iter().find(|(name, other)| is_fuller(other) && is_slip(id, name)) {
        Some((name, _)) => error.or_help(format!("`{id}` is a new entry; did you mean `{name}`?")),
        None => error,
    }
}

/// What is done about a faulty part when the reading starts again.
#[derive(Clone, Copy, PartialEq)]
enum Mend {
    StandIn,
    LeaveOut,
}

/// What the readings of one tree have learnt.
pub(super) struct Recovery {
    required: RequiredKeys,
    /// What was left out before this tree was read.
    earlier_gaps: Gaps,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    faults: Diagnostics,
    /// By the part's address.
    mends: HashMap<usize, Mend>,
    /// The error that ends this reading has been traced to its part, and is only passing through the others.
    has_blamed: bool,
    /// The keys to report, if that error is a struct's lack of one.
    missing: Option<Vec<String>>,
    /// The addresses of tables whose missing keys were named with their unknown ones.
    misnamed: HashSet<usize>,
    /// The file and cause of each fault that spoils a whole column.
    columns: HashSet<(String, String)>,
    /// What each key is among a struct's fields, by their address. A long sheet has the same keys in every row.
    fields: HashMap<(usize, String), Result<&'static str>>,
    steps: usize,
}

fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}

/// The name among `known` for which an unknown one is a slip.
fn slip_for(fault: &InputError, known: Fields) -> Option<&'static str> {
    let FaultKind::Unknown { name, nearest: Some(nearest) } = fault.kind() else { return None };
    known.iter().copied().find(|other| other == nearest && is_slip(name, other))
}

impl Recovery {
    pub fn leaves_out(&self, node: &Node) -> bool {
        let mut state = self.state.borrow_mut();
        state.steps += 1;
        state.mends.get(&address(node)) == Some(&Mend::LeaveOut)
    }

    pub fn stand_in(&self, node: &Node) -> Option<Node> {
        let is_mended = self.state.borrow().mends.contains_key(&address(node));
        is_mended.then(|| Node::new(Value::Whole(STAND_IN), &node.place))
    }

    pub fn field(&self, key: &str, fields: Fields) -> Result<&'static str> {
        let known = &mut self.state.borrow_mut().fields;
        known
            .entry((fields.as_ptr().addr(), key.to_owned()))
            .or_insert_with(|| super::field(key, fields))
            .clone()
    }

    /// Notes an unknown word, and gives the one that it is a slip for.
    pub fn respell(&self, fault: InputError, words: Fields) -> Result<&'static str> {
        let Some(word) = slip_for(&fault, words) else { return Err(fault) };
        self.state.borrow_mut().faults.fault(fault);
        Ok(word)
    }

    /// Notes that something else stands where a table should, whose ids are therefore not known.
    pub fn note_lost_table(&self) {
        self.state.borrow_mut().faults.gaps.add_unread();
    }

    /// Notes the keys of `table` that are not among its `fields`. Those that are slips join `entries`.
    pub fn note_strays<'a>(
        &self,
        table: &Node,
        strays: Vec<(Entry<'a>, InputError)>,
        fields: Fields,
        entries: &mut Vec<Entry<'a>>,
    ) {
        let state = &mut *self.state.borrow_mut();
        let mut unplaced = Vec::new();
        for ((key, node), fault) in strays {
            let meant = slip_for(&fault, fields);
            if let Some(field) = meant.filter(|field| entries.iter().all(|(other, _)| other != field)) {
                entries.push((field, node));
                state.note_for_column(fault);
            } else if is_slip(key, "include") {
                state.faults.gaps.add_unread();
                state.misnamed.insert(address(table));
                state.faults.fault(fault.help("did you mean `include`?"));
            } else {
                meant.into_iter().for_each(|field| state.faults.gaps.add(field));
                state.add_gap(node);
                if node.entries().next().is_some() {
                    state.faults.cut_short();
                }
                unplaced.push(fault);
            }
        }
        if unplaced.is_empty() {
            return;
        }
        // A key under a wrong name is one mistake, though it is both unknown and missing.
        let lacking = self.lacking(fields, entries);
        let is_misnamed = (1..=unplaced.len()).contains(&lacking.len());
        if is_misnamed {
            state.misnamed.insert(address(table));
        }
        for fault in unplaced {
            let help = fault.advice().filter(|_| is_misnamed);
            state.note_for_column(match help {
                Some(help) => fault.help(format!("`{}` is missing here; {help}", lacking.join("` and `"))),
                None => fault,
            });
        }
    }

    fn lacking(&self, fields: Fields, entries: &[Entry]) -> Vec<&'static str> {
        let mut lacking = self.required.among(fields);
        lacking.retain(|field| entries.iter().all(|(given, _)| given != field));
        lacking
    }

    /// If a struct failed for lack of a key, works out all that it lacks, for [`Recovery::blame`].
    pub fn note_missing(&self, table: &Node, error: &InputError, fields: Fields, entries: &[Entry]) {
        let state = &mut *self.state.borrow_mut();
        let FaultKind::Missing { key } = error.kind() else { return };
        if state.has_blamed {
            return;
        }
        let mut keys: Vec<String> = self.lacking(fields, entries).into_iter().map(str::to_owned).collect();
        if !keys.contains(key) && entries.iter().all(|(given, _)| given != key) {
            keys.insert(0, key.clone());
        }
        // The table may only add to an entry that was left out.
        let id = table.place.path().and_then(|path| path.rsplit('.').next());
        let is_rest = id.is_some_and(|id| self.earlier_gaps.may_hold(id));
        let count = keys.len();
        keys.retain(|key| !is_rest && !self.earlier_gaps.may_hold(key));
        if keys.len() < count {
            state.faults.cut_short();
        }
        if state.misnamed.contains(&address(table)) {
            keys.clear();
        }
        state.missing = Some(keys);
    }

    /// Notes the error that ends a reading, if `node` is the innermost part to meet it, and mends that part.
    pub fn blame(&self, node: &Node, siblings: &[Entry], error: &InputError) {
        let state = &mut *self.state.borrow_mut();
        if std::mem::replace(&mut state.has_blamed, true) {
            return;
        }
        let missing = state.missing.take();
        let mend = if node.is_table() { Mend::LeaveOut } else { Mend::StandIn };
        if state.mends.insert(address(node), mend).is_some() {
            state.mends.insert(address(node), Mend::LeaveOut);
            return;
        }
        state.add_gap(node);
        let mut parts = node
            .entries()
            .map(|(_, part)| part)
            .chain(node.items().iter().filter(|&item| !std::ptr::eq(item, node)));
        let lacks_part = parts.any(|part| state.mends.contains_key(&address(part)))
            || node.is_table() && !self.earlier_gaps.is_empty();
        match missing {
            Some(keys) => state.report_missing(node, siblings, &keys, error.advice()),
            None if lacks_part && *error.kind() == FaultKind::Other => state.faults.cut_short(),
            None => state.faults.fault(error.clone()),
        }
    }
}

impl State {
    /// `new_entry` is the help for a table whose id is probably misspelt, which is one mistake however much it lacks.
    fn report_missing(
        &mut self,
        table: &Node,
        siblings: &[Entry],
        keys: &[String],
        new_entry: Option<String>,
    ) {
        for key in keys {
            let fault = InputError::missing(key).or_at(&table.place);
            let has_cell =
                |(_, row): &Entry| row.get(key).is_some_and(|cell| cell.place.file() == table.place.file());
            if let Some(help) = new_entry {
                return self.faults.fault(fault.help(help));
            } else if siblings.iter().any(has_cell) {
                self.faults.fault(fault);
            } else {
                self.note_for_column(fault);
            }
        }
    }

    /// In a spreadsheet a wrong or missing heading spoils every row, and is one fault.
    fn note_for_column(&mut self, fault: InputError) {
        let sheet = fault.place().filter(|place| place.is_in_spreadsheet()).and_then(|place| place.file());
        if sheet.is_none_or(|sheet| self.columns.insert((sheet.to_owned(), fault.cause()))) {
            self.faults.fault(fault);
        }
    }

    /// Notes every name that goes with a part: its stand-in, the keys that lead to it, and all that it holds.
    fn add_gap(&mut self, part: &Node) {
        let gaps = &mut self.faults.gaps;
        gaps.add(&STAND_IN.to_string());
        let path = part.place.path().unwrap_or(part.place.as_str());
        path.split(['.', ' ']).for_each(|key| gaps.add(key));
        for (keys, leaf) in part.leaves() {
            keys.into_iter().for_each(|key| gaps.add(key));
            leaf.items().iter().for_each(|item| gaps.add(&item.as_setting()));
        }
    }
}
