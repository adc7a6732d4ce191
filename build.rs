//! Rebuilds when an embedded data file changes.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
    println!("cargo::rerun-if-changed=policies");
}
