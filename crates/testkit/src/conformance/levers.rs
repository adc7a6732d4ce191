//! The edits that `advise` tries.

use super::Conformance;
use sandtable_core::System;

impl<S: System> Conformance<S> {
    /// The smallest edit of nearly every lever of the template loads, and none is the scenario as it stands.
    pub fn each_lever_gives_a_scenario_that_differs(&self) {
        let request = self.scenarios().remove(0).request;
        let base = self.harness.load(&request).unwrap();
        let levers = base.inputs().system.levers(base.inputs(), base.layout()).unwrap();
        let mut refused = Vec::new();
        for lever in &levers {
            assert!(lever[0].size > 0.0 && lever.is_sorted_by(|a, b| a.size < b.size), "{lever:?}");
            let edited =
                lever[0].set.iter().fold(request.clone(), |request, (path, value)| request.set(path, value));
            match self.harness.load(&edited) {
                Ok(edited) => assert_ne!(edited.inputs().hash(), base.inputs().hash(), "{}", lever[0].words),
                Err(fault) => refused.push(fault.to_string()),
            }
        }
        assert!(levers.len() >= 12 && 8 * refused.len() <= levers.len(), "{}: {refused:#?}", levers.len());
    }
}
