//! `sandtable list`.

use super::Exit;
use super::console::Console;
use sandtable_input::{Inputs, Library, Node, Registry, Request};
use sandtable_report::terminal::columns;
use sandtable_study::Error;
use serde_json::json;

const FITTED_TITLE: &str = "The default: a mix of policies that has learned the scenario in hand";

pub fn list(registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let mut scenarios = Vec::new();
    let mut scenario_rows = Vec::new();
    for name in registry.scenarios.names() {
        let inputs = Inputs::resolve(&Request::new(&name), registry)?;
        let header = &inputs.header;
        let system = inputs.system.name;
        let variants: Vec<&str> = header.variants.iter().map(|(name, _)| name.as_str()).collect();
        let offered = if variants.is_empty() { "none".to_owned() } else { variants.join(", ") };
        scenario_rows.push(vec![
            name.clone(),
            system.to_owned(),
            header.sides.join(", "),
            offered,
            header.title.clone(),
        ]);
        let guesses: Vec<&String> = header.guesses.iter().map(|(name, _)| name).collect();
        scenarios.push(json!({
            "name": name, "title": header.title, "system": system, "sides": header.sides,
            "variants": variants, "guesses": guesses,
        }));
    }
    let mut policies = Vec::new();
    let mut policy_rows = Vec::new();
    for system in registry.systems.iter().map(|system| system.name) {
        let library = Library::policies(&registry.policies, system);
        let mut titled = vec![(FITTED_TITLE.to_owned(), Inputs::FITTED_POLICY.to_owned())];
        for name in library.names() {
            titled.push((library.open(&name)?.1.get("title").map_or(Ok(String::new()), Node::read)?, name));
        }
        let plug_ins = registry.plug_ins.iter().filter(|plug_in| plug_in.system == system);
        for (title, name) in titled
            .into_iter()
            .chain(plug_ins.map(|plug_in| ("Written in Rust".to_owned(), plug_in.name.clone())))
        {
            policies.push(json!({ "name": name, "title": title, "system": system }));
            policy_rows.push(vec![name, system.to_owned(), title]);
        }
    }
    let document = json!({ "scenarios": scenarios, "policies": policies });
    let scenarios = columns(
        &["Scenario", "System", "Sides", "Variants", "Title"].map(String::from),
        &scenario_rows,
        false,
    );
    let policies = columns(&["Policy", "System", "How it plays"].map(String::from), &policy_rows, false);
    console.answer(&document, |_| format!("{scenarios}\n\n{policies}\n"))?;
    Ok(Exit::Done)
}
