//! The `sandtable` command.

fn main() -> std::process::ExitCode {
    sandtable::Catalog::new().main()
}
