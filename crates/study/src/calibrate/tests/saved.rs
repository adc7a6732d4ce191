use super::*;
use crate::sensitivity::{self, SensitivityOptions};
use sandtable_input::{Effort, Stated};

/// A folder with the calibration of twenty games saved in it, and that calibration.
fn calibrated() -> (Folder, Calibration) {
    let folder = Folder::new();
    let found = calibrate(&folder.playtests(table(&truth(60, 20, 42.0, false), 20, 1)));
    folder.write("saved.toml", found.toml().unwrap());
    (folder, found)
}

fn scenario(folder: &Folder, text: &str) -> Request {
    Request::new(folder.write("mine.toml", format!("format = 1\n{text}")).to_string_lossy())
}

fn stated(request: &Request, path: &str) -> Option<Stated> {
    let ranged = Inputs::resolve(request, &registry()).unwrap().scenario.ranged();
    ranged.iter().find(|ranged| ranged.path == path).map(sandtable_input::Ranged::stated)
}

fn warnings(request: &Request) -> Vec<String> {
    Simulation::load(request, &registry()).unwrap().run(&Batch::new(10)).unwrap().warnings
}

const BOTH: &str = "include = ['toy/skirmish', 'saved.toml']\n";

#[test]
fn a_scenario_takes_the_narrowed_values_whichever_file_lies_on_top() {
    let (folder, found) = calibrated();
    let after = &shift(&found, "risk.guard").after;
    let own = format!("{BOTH}risk.guard = {{ value = 30.0, range = [10, 50] }}");
    for text in [BOTH, "include = ['saved.toml', 'toy/skirmish']", &own] {
        let request = scenario(&folder, text);
        let Stated { value, low, high } = stated(&request, "risk.guard").unwrap();
        assert_eq!(
            [value, low, high].map(|text| text.parse().ok()),
            [after.value.as_f64(), after.low, after.high]
        );
        assert_eq!(stated(&request, "idle.mood"), stated(&Request::new(SCENARIO), "idle.mood"));
        assert_eq!(warnings(&request), [""; 0]);
    }
}

#[test]
fn the_range_of_a_run_and_of_a_test_of_the_estimates_is_that_of_the_joint_draws() {
    let (folder, found) = calibrated();
    let after = found.after.unwrap();
    let request = scenario(&folder, BOTH).fit(Effort::Normal);
    let registry = registry();
    let batch = Batch::new(2000);
    let run = Fitter::new(&registry, &batch)
        .seat(&Simulation::load(&request, &registry).unwrap())
        .unwrap()
        .run(&batch)
        .unwrap();
    let study = sensitivity::plan(&registry, &request, &SensitivityOptions::default())
        .unwrap()
        .play(&batch, &|_| {})
        .unwrap();
    for range in [run.range.estimates.unwrap(), study.together.unwrap().score.into()] {
        assert!(
            (range.low - after.low).abs() < 0.06 && (range.high - after.high).abs() < 0.06,
            "{range:?} {after:?}"
        );
    }
    assert!(after.contains(run.score.value));

    let estimates = Estimate::all(&[&Inputs::resolve(&request, &registry).unwrap()]);
    let seventh = Estimate::draw_all(&estimates, &mut sandtable_core::PlayoutKey::new(1, 1).dice(0, 0), 7);
    for (saved, (estimate, setting)) in
        found.saved.unwrap().estimates.iter().zip(estimates.iter().zip(seventh))
    {
        assert_eq!(setting.or(estimate.value()).unwrap_or_default(), saved.draws[7], "{}", saved.path);
    }
}

#[test]
fn a_value_that_is_typed_in_or_edited_is_left_as_it_is() {
    let (folder, _) = calibrated();
    let typed = scenario(&folder, &format!("{BOTH}risk.guard = 12"));
    assert!(stated(&typed, "risk.guard").is_none() && warnings(&typed).is_empty());
    assert_eq!(
        Inputs::resolve(&typed, &registry()).unwrap().scenario.at("risk.guard").unwrap().literal(),
        "12"
    );

    let edited = scenario(&folder, &format!("{BOTH}risk.guard = {{ value = 12, range = [11, 13] }}"));
    assert_eq!(stated(&edited, "risk.guard").unwrap().high, "13");
    assert!(warnings(&edited)[0].ends_with("calibrate again: `risk.guard`"), "{:?}", warnings(&edited));
}

#[test]
fn calibrating_again_does_not_count_a_game_twice() {
    let (folder, first) = calibrated();
    let options = folder.playtests(table(&truth(60, 20, 42.0, false), 20, 1));
    let again = calibrate_with(&scenario(&folder, BOTH), &options, |batch| batch);
    assert_eq!(again.toml(), first.toml());
    assert!(again.warnings[0].contains("`games.csv` was set aside"));
}

#[test]
fn a_calibration_builds_on_one_that_is_built_in() {
    let (folder, first) = calibrated();
    let mut registry = registry();
    registry.scenarios.files.add("toy/parts/saved.toml", first.toml().unwrap().leak());
    let request = scenario(&folder, "include = ['toy/skirmish', 'toy/parts/saved']");
    let options = CalibrateOptions::default()
        .with_playtests(folder.write("more.csv", table(&truth(60, 20, 42.0, false), 20, 2)));
    let second = plan(&registry, &request, &options).unwrap().play(&Batch::new(200), &|_| {}).unwrap();
    let widths = [first.after, second.before, second.after].map(|range| range.unwrap().half_width());
    assert!((widths[0] - widths[1]).abs() < 0.04 && widths[2] < widths[1], "{widths:?}");

    folder.write("second.toml", second.toml().unwrap());
    let both = scenario(&folder, "include = ['toy/skirmish', 'toy/parts/saved', 'second.toml']");
    let calibrated = Inputs::resolve(&both, &registry).unwrap().calibrated;
    assert_eq!(calibrated.edited, [""; 0]);
    assert_eq!(calibrated.draws["risk.guard"], second.saved.unwrap().estimates[2].draws);
}

#[test]
fn a_run_says_that_its_calibration_did_not_fit() {
    let folder = Folder::new();
    folder.write(
        "saved.toml",
        calibrate(&folder.playtests("winner,vp\nred,99").with_draws(20)).toml().unwrap(),
    );
    assert!(
        warnings(&scenario(&folder, BOTH))[0]
            .contains("did not fit the evidence of the calibration `games.csv`")
    );
}

#[test]
fn a_damaged_calibration_is_refused() {
    let (folder, found) = calibrated();
    let text = found.toml().unwrap();
    for (damaged, cause) in [
        (text.replacen("draws = [", "draws = [1, ", 1), "the same number of draws"),
        (text.replacen(", range = [10, 70]", "", 1), "`range` is missing"),
        (text.replacen("draws =", "drwas =", 1), "did you mean `draws`?"),
    ] {
        folder.write("saved.toml", damaged);
        let error = Inputs::resolve(&scenario(&folder, BOTH), &registry()).err().unwrap().to_string();
        assert!(error.contains("saved.toml:") && error.contains(cause), "{error}");
    }
}
