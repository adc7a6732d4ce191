//! A rule system with its types erased, so that a program can hold several and choose one by name.

use crate::de::note_unless_echo;
use crate::position::{self, Paused, Positions};
use crate::{AnyBoard, FileKind, Inputs, Lever, Levers, Name, Node, Result, Schemas, choices};
use sandtable_core::{Compiled, Diagnostics, Heading, Layout, Side, System};
use std::sync::Arc;

/// A [`System`] as a registry lists it.
#[derive(Clone)]
pub struct SystemEntry {
    /// The name that its files give as their `system`.
    pub name: &'static str,
    /// Its rules are not part of this build's source.
    pub is_outside: bool,
    /// Each of its scenarios lies over the built-in `series/NAME`, without having to include it.
    pub(crate) implies_series: bool,
    /// The first plays every scenario that no other is for.
    kinds: Vec<Kind>,
}

/// The rules for the scenarios of one `kind`.
#[derive(Clone)]
struct Kind {
    name: &'static str,
    compile: fn(&Inputs, &mut Diagnostics) -> Option<Arc<dyn AnyBoard>>,
    /// Checks a policy file as far as that can be done with no board.
    read_policy: fn(&Node, &mut Diagnostics),
    describe: fn(FileKind, &mut Schemas),
    positions: Option<PositionRules>,
    levers: fn(&mut Levers),
}

/// A [`Positions`] with its types erased.
#[derive(Clone, Copy)]
struct PositionRules {
    /// As [`Kind::compile`], for playouts that start from a position.
    compile: fn(&Inputs, &Node, &mut Diagnostics) -> Option<Arc<dyn AnyBoard>>,
    write: fn(&dyn AnyBoard, &Paused) -> Option<Result<String>>,
    describe: fn(&mut Schemas),
}

impl Kind {
    fn of<S: System>(name: &'static str) -> Kind {
        Kind {
            name,
            compile: |inputs, faults| Some(Arc::new(compile::<S>(inputs, faults)?)),
            read_policy: |file, faults| _ = policy_body(file).read_all::<S::PolicySpec>(&[], faults),
            describe: |file, schemas| match file {
                FileKind::Scenario => schemas.add::<S::Spec>(),
                FileKind::Policy => schemas.add::<S::PolicySpec>(),
            },
            positions: None,
            levers: |_| {},
        }
    }
}

impl SystemEntry {
    /// The entry of a system. All its generic code is compiled in the crate that calls this.
    pub fn of<S: System>() -> SystemEntry {
        SystemEntry {
            name: S::NAME,
            is_outside: false,
            implies_series: false,
            kinds: vec![Kind::of::<S>("")],
        }
    }

    /// Has each of its scenarios lie over the built-in `series/NAME`, without having to include it.
    #[must_use]
    pub fn with_implied_series(self) -> SystemEntry {
        SystemEntry { implies_series: true, ..self }
    }

    /// Names the `kind` of the scenarios that give none, so that an unknown one can be told from it.
    #[must_use]
    pub fn first_kind(mut self, kind: &'static str) -> SystemEntry {
        self.kinds[0].name = kind;
        self
    }

    /// Has the scenarios that give this as their `kind` played by other rules, which read the same policy files.
    #[must_use]
    pub fn with_kind<S: System>(mut self, kind: &'static str) -> SystemEntry {
        self.kinds.push(Kind::of::<S>(kind));
        self
    }

    fn newest_kind(&mut self) -> &mut Kind {
        self.kinds.last_mut().expect("an entry has its first kind")
    }

    /// Lets the games of its newest kind, which `S` plays, be written down and taken up.
    #[must_use]
    pub fn with_positions<S: Positions>(mut self) -> SystemEntry {
        self.newest_kind().positions = Some(PositionRules {
            compile: |inputs, file, faults| {
                let mut compiled = compile::<S>(inputs, faults)?;
                position::start_from(&mut compiled, file, faults)?;
                Some(Arc::new(compiled))
            },
            write: position::write::<S>,
            describe: Schemas::add::<S::PositionSpec>,
        });
        self
    }

    /// Says how to find the design levers of a scenario of its newest kind.
    #[must_use]
    pub fn with_levers(mut self, find: fn(&mut Levers)) -> SystemEntry {
        self.newest_kind().levers = find;
        self
    }

    /// The design levers of a scenario that compiles to `layout`, but for its variants.
    pub fn levers(&self, inputs: &Inputs, layout: &Layout) -> Result<Vec<Lever>> {
        let mut levers = Levers { scenario: &inputs.scenario, layout, found: Vec::new() };
        (self.kind_for(inputs)?.levers)(&mut levers);
        Ok(levers.found)
    }

    /// The text of a position's file, for a game on one of its boards.
    pub fn write_position(&self, board: &dyn AnyBoard, paused: &Paused) -> Result<String> {
        let written = self.kinds.iter().find_map(|kind| (kind.positions?.write)(board, paused));
        written.unwrap_or_else(|| Err(position::unsupported()))
    }

    /// Adds the types that its positions are read as.
    pub fn describe_positions(&self, schemas: &mut Schemas) {
        self.kinds.iter().filter_map(|kind| kind.positions).for_each(|rules| (rules.describe)(schemas));
    }

    /// Checks a scenario, and works out all that no player and no playout changes.
    pub fn compile(&self, inputs: &Inputs, faults: &mut Diagnostics) -> Option<Arc<dyn AnyBoard>> {
        let Some(kind) = faults.keep(self.kind_for(inputs)) else {
            faults.cut_short();
            return None;
        };
        let Some(position) = &inputs.position else { return (kind.compile)(inputs, faults) };
        let rules = kind.positions.ok_or_else(|| position::unsupported().or_at(&position.values.place));
        (faults.keep(rules)?.compile)(inputs, &position.values, faults)
    }

    /// Checks a policy file as far as that can be done with no board.
    pub(super) fn read_policy(&self, file: &Node, faults: &mut Diagnostics) {
        for member in file.members(faults).into_iter().flatten() {
            (self.kinds[0].read_policy)(&member.policy, faults);
        }
    }

    fn kind_for(&self, inputs: &Inputs) -> Result<&Kind> {
        let Some(stated) = inputs.scenario.get("kind").filter(|_| self.kinds.len() > 1) else {
            return Ok(&self.kinds[0]);
        };
        let found = stated
            .read::<Name>()
            .and_then(|name| name.among("kind", self.kinds.iter().map(|kind| kind.name)));
        // A first kind with no name takes all that the others do not.
        Ok(&self.kinds
            [found.or_else(|fault| if self.kinds[0].name.is_empty() { Ok(0) } else { Err(fault) })?])
    }

    /// Adds the types that its files are read as.
    pub fn describe(&self, file: FileKind, schemas: &mut Schemas) {
        let kinds = if file == FileKind::Policy { &self.kinds[..1] } else { &self.kinds };
        kinds.iter().for_each(|kind| (kind.describe)(file, schemas));
    }
}

/// Reads and checks a scenario of a known system.
pub fn compile<S: System>(inputs: &Inputs, faults: &mut Diagnostics) -> Option<Compiled<S>> {
    let mut body = Inputs::body(&inputs.scenario);
    body.take(Inputs::CHARTS_GIVEN);
    // Every system counts on its two sides.
    let sides =
        body.get("sides").into_iter().flat_map(|table| table.entries().map(|(_, side)| side).chain([table]));
    let spec = body.read_all(&sides.collect::<Vec<_>>(), faults)?;
    let heading = Heading {
        title: inputs.header.title.clone(),
        variants: inputs.header.variants.iter().map(|(name, _)| name.clone()).collect(),
        set: inputs.set.keys().cloned().collect(),
    };
    let (board, description) = without_echoes(faults, |faults| {
        let (board, description) = S::compile(spec.value, &heading, faults)?;
        let unsound = "its layout has over 64 objectives or 32 metrics, an empty range, no level or no turn";
        faults.keep(inputs.scenario.place.require(description.layout.is_sound(), unsound))?;
        Some((board, description))
    })?;
    spec.is_sound.then(|| Compiled::new(board, description))
}

/// Runs a system's own checks, and keeps the faults that do not just follow from what was left out before.
pub(crate) fn without_echoes<T>(
    faults: &mut Diagnostics,
    check: impl FnOnce(&mut Diagnostics) -> Option<T>,
) -> Option<T> {
    let mut found = Diagnostics::default();
    let checked = check(&mut found);
    found.faults().iter().for_each(|fault| note_unless_echo(fault.clone(), faults));
    faults.warn_of(found.warnings().iter().cloned());
    if !found.is_complete() {
        faults.cut_short();
    }
    checked
}

/// The part of a policy that its system reads.
fn policy_body(file: &Node) -> Node {
    let mut body = Inputs::body(file);
    body.take(choices::CHOICES);
    body
}

/// Reads and checks a side's policy, which is no mix, for a known system.
pub fn player<S: System>(
    compiled: &Compiled<S>,
    side: Side,
    file: &Node,
    faults: &mut Diagnostics,
) -> Option<S::Player> {
    let board = &compiled.board;
    let id = &compiled.description.layout.sides[side].id;
    let choices = choices::read(file, id, || S::choices(board, side), faults);
    let spec = policy_body(file).read_all(&[], faults)?;
    let choices = choices?;
    without_echoes(faults, |faults| S::player(board, side, spec.value, &choices, faults))
        .filter(|_| spec.is_sound)
}
