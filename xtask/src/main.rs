//! Makes the project's own generated files again.
//!
//!     cargo xtask best SYSTEM                the weights of a system's `best`, tuned on its bench and built-in scenarios
//!     cargo xtask calibration                A Raging Storm's calibrated estimates
//!     cargo xtask club                       the three figures of Commands & Colors' `club`, fitted to recorded results
//!     cargo xtask players [PART [EFFORT]]    the fits in policies/fitted/, or those of the scenarios whose names hold PART
//!     cargo xtask findings [PAGE]            the findings in reports/, or one page such as `market-garden`
//!     cargo xtask reference                  the manual's pages of options and keys
//!     cargo xtask trials SYSTEM COUNT        a row of the table of how well `calibrate` does
//!
//! With any other arguments it is the `sandtable` command, which is how its tasks play.

mod best;
mod calibration;
mod club;
mod findings;
mod players;
mod records;
mod reference;
mod trials;

use sandtable::Effort;
use std::process::ExitCode;

fn main() -> findings::Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first() {
        Some((task, [system])) if task == "best" => best::tune(system)?,
        Some((task, rest)) if task == "findings" => findings::write(rest.first().map(String::as_str))?,
        Some((task, [part, effort])) if task == "players" => {
            players::write(part, Effort::named(effort).ok_or("the efforts are quick, normal and thorough")?)?
        }
        Some((task, rest)) if task == "players" => {
            players::write(rest.first().map_or("", String::as_str), Effort::Thorough)?
        }
        Some((task, [])) if task == "calibration" => calibration::write()?,
        Some((task, [])) if task == "reference" => reference::write()?,
        Some((task, [])) if task == "club" => club::write()?,
        Some((task, [system, count])) if task == "trials" => trials::print(system, count.parse()?)?,
        _ => return Ok(sandtable::Catalog::new().main()),
    }
    Ok(ExitCode::SUCCESS)
}
