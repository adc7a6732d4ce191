use super::*;
use proptest::prelude::*;

const CLEAN: &str =
    "winner,vp,turns,steps_lost_red,objective_hill,variant\nred,3,4,5,true,\nblue,-2,,9,false,fog\n";

/// Each game's variants and noted values, with the warnings.
fn read(sheet: impl AsRef<[u8]>) -> (Vec<String>, Vec<String>) {
    let registry = registry();
    let folder = Folder::new();
    let plan = plan(&registry, &Request::new(SCENARIO), &folder.playtests(sheet))
        .unwrap_or_else(|error| panic!("{error}"));
    let spell = |game: &playtests::Game| {
        let situation = &plan.situations[game.situation];
        let noted = game.noted.iter().map(|(&at, value)| format!(" {}={value}", situation.name_of(at)));
        situation.simulation.inputs().variants.join("+") + &noted.collect::<String>()
    };
    (plan.playtests.games.iter().map(spell).collect(), plan.warnings)
}

#[test]
fn a_sheet_as_people_keep_it_reads_like_a_clean_one() {
    let clean = read(CLEAN);
    assert_eq!(
        clean.0,
        [
            " winner=1 vp=3 turns=4 steps_lost_red=5 objective_hill=1",
            "fog winner=0 vp=-2 steps_lost_red=9 objective_hill=0"
        ]
    );
    for sheet in [
        format!("\u{feff}{}", CLEAN.replace(',', ";").replace('\n', "\r\n")),
        format!("Our games, so far\n\n{}\n## Total,1,4\n", CLEAN.replace(',', "\t")),
        "#,Date,Variant,Winner,VP,Turn,Red losses,Hill 60,Notes\n1,3 May,none,Reds,\"3,0\",0900,5,Red,\"close, again\"\n\
         2,4 May,Fog,BLUE,−2,?,9,no,\n3,next week,,,,,,,\n".to_owned(),
        "game,winner,vp,turns,losses_red,hill,variants\n#1,red,3,4,5,y,-\n# a false start,red,9\n#2,blue,-2,n/a,9,0,fog\n".to_owned(),
    ] {
        assert_eq!(read(&sheet), clean, "{sheet}");
    }
}

#[test]
fn a_column_of_ones_own_is_passed_over_with_a_warning() {
    let (games, warnings) = read("Red player,winner,club\nAnn,red,#REF!\n");
    assert_eq!(games, [" winner=1"]);
    assert_eq!(
        warnings,
        ["these columns mean nothing to the scenario, and were not read: `Red player`, `club`"]
    );
}

#[test]
fn a_total_that_would_give_the_other_side_the_game_is_warned_of() {
    let (_, warnings) = read("winner,vp\nred,1\nblue,1\n");
    assert!(warnings.len() == 1 && warnings[0].contains("do not give that game's winner"), "{warnings:?}");
}

#[test]
fn a_faulty_sheet_is_refused_with_its_line_and_cause() {
    let folder = Folder::new();
    for (sheet, line, cause) in [
        ("vp\n3", 1, "no column is headed `winner`"),
        ("winner,vp\n", 1, "there are no games"),
        ("winner,steps_lost_rde\nred,1", 1, "did you mean `steps_lost_red`?"),
        ("winner,objective_mill\nred,1", 1, "unknown column `objective_mill`"),
        ("winner,varaint\nred,fog", 1, "unknown column `varaint`"),
        ("winner,turn,turns\nred,1,1", 1, "two columns are for `turns`"),
        ("winner\nred\ngreen", 3, "unknown side `green`"),
        ("winner,vp\nred,2.5", 2, "expected a whole number"),
        ("winner,vp\nred,#DIV/0!", 2, "error value"),
        ("winner,vp\nred,2,5", 2, "has no heading"),
        ("winner,hill\nred,maybe", 2, "name the side that did"),
        ("winner,variant\nred,\nred,fig", 3, "did you mean `fog`?"),
        ("winner,level\nred,Blue holds", 2, "does not go with the level"),
        ("game,winner,vp\n1,red,2\nTotal,,2", 3, "this game has no winner"),
        ("game,winner\n1,red\n#2,blue", 3, "`#2` is ambiguous"),
        (&format!("winner\n{}", "red\n".repeat(2001)), 1, "at most 2000 games"),
    ] {
        let error = folder.refusal(&folder.playtests(sheet));
        assert!(error.starts_with(&format!("games.csv:{line}")) && error.contains(cause), "{sheet}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_numbers_in_a_sheet_give_finite_odds(
        games in prop::collection::vec((any::<bool>(), prop::option::of(any::<i32>()), prop::option::of(-2..30), prop::option::of(0..9u8)), 1..8)
    ) {
        let cell = |value: Option<i64>| value.map(|value| value.to_string()).unwrap_or_default();
        let line = |&(is_won, vp, lost, turns): &(bool, Option<i32>, Option<i32>, Option<u8>)| {
            let winner = if is_won { "red" } else { "blue" };
            format!("{winner},{},{},{}\n", cell(vp.map(i64::from)), cell(lost.map(i64::from)), cell(turns.map(i64::from)))
        };
        let sheet = "winner,vp,steps_lost_blue,turns\n".to_owned() + &games.iter().map(line).collect::<String>();
        let folder = Folder::new();
        let options = folder.playtests(sheet).with_draws(20);
        let found = calibrate_with(&Request::new(SCENARIO), &options, |batch| batch.with_playouts(4).with_threads(1));
        let after = found.after.unwrap();
        prop_assert!(0.0 <= after.low && after.low <= after.high && after.high <= 1.0);
        prop_assert!(found.figures.iter().all(|figure| figure.chance.is_finite()));
        prop_assert!(found.next_playtests.iter().all(|lesson| (0.0..=1.0).contains(&lesson.narrowing)));
    }
}
