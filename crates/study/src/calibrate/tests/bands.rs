use super::*;

fn figure<'a>(found: &'a Calibration, name: &str) -> &'a Figure {
    found.figures.iter().find(|figure| figure.name == name).unwrap_or_else(|| panic!("{:?}", found.figures))
}

#[test]
fn a_band_on_a_formation_counts_its_losses_up_to_its_turn() {
    let found = calibrate(&Folder::new().evidence(
        r#"[[case]]
        set = { "risk.van" = 0, "risk.ambush" = true, "risk.rear" = 100, risk.guard = 0 }
        band = [
            { formations = "van", turn = 0600, is = 3 },
            { formations = ["Rear", "Van"], side = "red", turn = 2, is = 9 },
            { column = "steps_lost_red", turn = "8:00 AM", is = 12 },
            { column = "steps_lost_red", is = 15 },
            { column = "Hill 60", turn = 1, is = "blue" },
            { column = "level", is = "blue holds" },
        ]"#,
    ));
    for figure in &found.figures {
        assert_eq!([figure.after.low, figure.after.high], [figure.noted.low; 2], "{figure:?}");
    }
    assert_eq!(found.figures[1].name, "steps lost by Rear, Van, after 0700");
    assert_eq!(found.agrees, Some(true));
}

#[test]
fn a_band_on_the_mean_pins_more_than_one_on_a_single_game() {
    let folder = Folder::new();
    let guard = |mean: bool| {
        let band = format!(
            "[[case]]\nband = [{{ column = \"steps_lost_blue\", within = [10, 11], mean = {mean} }}]"
        );
        let after = shift(&calibrate(&folder.evidence(&band)), "risk.guard").after.clone();
        [after.low, after.high].map(Option::unwrap)
    };
    // Blue rolls 24 times, so its mean is in the band for risks of 41.7 to 45.8.
    let [low, high] = guard(true);
    assert!((37.0..42.5).contains(&low) && (45.0..50.0).contains(&high), "{low} {high}");
    let [low, high] = guard(false);
    assert!((18.0..32.0).contains(&low) && high > 48.0, "{low} {high}");
}

#[test]
fn a_band_that_is_a_test_moves_nothing_and_is_judged_afterwards() {
    let found = calibrate(&Folder::new().evidence(
        r#"[[case]]
        band = [
            { name = "fitted", formations = "Guard", within = [1.2, 1.8], mean = true },
            { name = "alike", formations = "Rear", side = "blue", within = [0, 3], test = true },
            { name = "unlike", column = "steps_lost_blue", within = [11, 24], test = true, reason = "A boast" },
            { name = "van", formations = "Van", within = [11, 12], test = true },
        ]"#,
    ));
    let unlike = figure(&found, "unlike");
    assert!(
        unlike.before.high >= 11.0 && unlike.agreement == Agreement::Misfit && unlike.reason == "A boast",
        "{unlike:?}"
    );
    assert_eq!(figure(&found, "alike").agreement, Agreement::Fits);
    assert_eq!(shift(&found, "risk.van").bearing, Bearing::Unseen);
    assert_eq!(found.agrees, Some(false));
    assert!(
        found.misfits[0].starts_with("The band `unlike`, which was left out as a test, is 11 to 24"),
        "{:?}",
        found.misfits
    );
}

#[test]
fn a_band_that_nothing_can_meet_does_not_drown_the_others() {
    let found = calibrate(&Folder::new().evidence(
        r#"[[case]]
        band = [
            { name = "hopeless", formations = "Van", within = [40, 50] },
            { name = "sound", column = "steps_lost_blue", within = [3, 4], mean = true },
        ]"#,
    ));
    assert_eq!(figure(&found, "hopeless").agreement, Agreement::Misfit);
    let sound = figure(&found, "sound").after;
    assert!(sound.contains(3.5) && sound.high < 5.0, "{sound:?}");
}

#[test]
fn evidence_of_another_scenario_narrows_the_estimates_that_they_share() {
    let folder = Folder::new();
    folder.write("other.toml", "format = 1\ninclude = \"toy/skirmish\"\nrisk.van = 5");
    let case = "[[case]]\nscenario = \"other.toml\"\nband = [{ column = \"hill\", within = [97, 100], mean = true }]";
    let found = calibrate(&folder.evidence(case));
    assert!(shift(&found, "risk.guard").after.low > Some(20.0), "{:?}", found.estimates);
    assert_eq!(shift(&found, "risk.van").bearing, Bearing::Unseen);
    assert!(found.figures[0].situation.ends_with("other.toml"));
}

#[test]
fn a_faulty_band_is_refused_with_its_line_and_cause() {
    let folder = Folder::new();
    for (band, cause) in [
        ("column = 'winnner', is = 1", "did you mean `winner`?"),
        ("column = 'vp'", "either `within` or `is`"),
        ("column = 'vp', formations = 'Van', is = 1", "either a `column` or `formations`"),
        ("column = 'vp', within = [3, 1]", "a band is `[least, most]`"),
        ("column = 'vp', within = [3]", "a band is `[least, most]`"),
        ("column = 'vp', is = 1, turn = 2", "only losses, morale and objectives"),
        ("formations = 'Van', of = 'morale', is = 1", "no morale of its own"),
        ("column = 'vp', of = 'morale', is = 1", "`of` goes with `formations`"),
        ("formations = 'Van', is = 1, turn = 5", "the last turn is 4"),
        ("formations = 'Van', is = 1, turn = 0630", "unknown turn `0630`"),
        ("formations = 'Vann', is = 1", "did you mean `Van`?"),
        ("formations = 'Rear', is = 1", "give the band a `side`"),
        ("column = 'winner', within = [40, 60], mean = true", "a win rate is no evidence"),
        ("column = 'hill', within = [40, 160], mean = true", "outside 0 to 100"),
        ("column = 'vp', is = 1, tset = true", "did you mean `test`?"),
    ] {
        let error = folder.refusal(&folder.evidence(&format!("[[case]]\nband = [{{ {band} }}]")));
        assert!(error.starts_with("history.toml:3") && error.contains(cause), "{band}: {error}");
    }
    assert!(folder.refusal(&folder.evidence("")).contains("1 to 100 `[[case]]` tables"));
    let error =
        folder.refusal(&folder.evidence("[[case]]\nvariants = 'fig'\nband = [{ column = 'vp', is = 1 }]"));
    assert!(error.starts_with("history.toml:2") && error.contains("did you mean `fog`?"), "{error}");
}
