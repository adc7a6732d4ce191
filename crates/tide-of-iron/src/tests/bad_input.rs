use super::{HARNESS, TEMPLATE, request};
use sandtable_input::Request;
use sandtable_testkit::changed;

#[test]
fn a_fault_is_refused_with_its_cause() {
    let cases = [
        ("squads.mg.figures=mg_crew,mg_crew,regular", "fill 5 slots"),
        ("squads.mg.specialisation=medic", "cannot be specialised"),
        ("squads.rifles.figures=regulr", "did you mean `regular`?"),
        ("forces.poles.units.sherman=1", "only squads can come by parachute"),
        ("forces.poles.round=4", "not both"),
        ("forces.xxx_corps.units.rifles=20", "room for 18 squads"),
        ("forces.xxx_corps.units.sherman=100", "at most 128 units"),
        ("forces.red_group.gliders=2", "go together"),
        ("bridges.arnhem_bridge.hex=05.34", "a river hex with a road"),
        ("objectives.arnhem_centre.bridge=arnhem_bridge", "either a `hex` or a `bridge`"),
        ("victory.german_major.hold=arnhem_centre", "has no conditions"),
        ("victory.allied_minor.tanks.force=red_group", "a force of the first side"),
        ("map.rows=81", "outside 2 to 80"),
        ("map.rows=40", "off the map"),
        ("dice.close=0", "outside 1 to 7"),
        ("decks.artillery_1.cards.offensive_artillery.count=60", "at most 64 cards"),
    ];
    for (changes, wanted) in cases {
        let error = HARNESS.load(&request(changes)).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(error.contains(wanted), "{changes}: {error}");
    }
}

#[test]
fn what_is_suspect_is_warned_of() {
    let warnings = |changes| {
        HARNESS
            .load(&request(changes))
            .unwrap()
            .warnings()
            .iter()
            .map(ToString::to_string)
            .collect::<String>()
    };
    let cases = [
        ("forces.red_group.round=12", "arrives after the last round"),
        ("forces.blue_group.units.rifles=12", "does not fit in its zone"),
        ("turns.rounds=5", "`Allied major` needs 2 tanks, and at most 0"),
        ("victory.allied_major.tanks.count=3", "at most 2 can be there"),
        ("objectives.arnhem_centre.hex=11.31", "can reach `arnhem_centre`"),
        ("command.pays=0", "can never be blown"),
        ("command.pays=0", "can never play a card"),
    ];
    for (changes, wanted) in cases {
        assert!(warnings(changes).contains(wanted), "{changes}: {}", warnings(changes));
    }
    assert_eq!(warnings(""), "");
}

/// Fails unless the changes have a fault each, at their own paths, and no other.
#[track_caller]
fn assert_one_fault_each(changes: &[&str]) {
    let mut wanted: Vec<&str> = changes.iter().map(|change| change.split('=').next().unwrap()).collect();
    let mut found = HARNESS.faulty_paths(&request(&changes.join(" ")));
    wanted.sort_unstable();
    found.sort_unstable();
    assert_eq!(found, wanted);
}

#[test]
fn independent_faults_are_all_found_in_one_pass() {
    assert_one_fault_each(&[
        "forces.poles.zone=nowhere",
        "forces.red_group.side=italian",
        "forces.blue_group.units.maus=1",
        "map.ground=lava",
        "objectives.arnhem_centre.hex=99.01",
    ]);
    assert_one_fault_each(&[
        "squads.rifles.figures=regulr",
        "squads.mg.specialisation=medic",
        "sides.german.decks=rockets",
        "turns.initiative=dutch",
        "forces.poles.round=4",
        "forces.poles.side=polish",
        "bridges.arnhem_bridge.detonator=99.01",
        "victory.allied_minor.hold=remagen",
        "victory.allied_major.winner=nobody",
        "progress.road=autobahn",
    ]);
}

#[test]
fn what_depends_on_a_faulty_part_reports_no_echo() {
    for change in [
        "bridges.arnhem_bridge.hex=05.34",
        "forces.xxx_corps.side=canadian",
        "map.roads.highway.along=01.01",
        "map.zones.eindhoven.hexes=99.01",
        "squads.leaders.figures=nobody",
    ] {
        assert_one_fault_each(&[change]);
    }
}

#[test]
fn a_hex_may_be_a_number_that_has_lost_its_leading_zero() {
    let scenario = |hexes: [&str; 5]| {
        let [mill, bridge, command, south, north] = hexes;
        format!(
            "format = 1\ninclude = '{TEMPLATE}'\nobjectives.mill.hex = {mill}\n\
             bridges.mill_bridge = {{ hex = {bridge}, detonator = {mill} }}\ncommand.hexes = [{command}]\n\
             map.roads.high_road.along = [{south}, {north}]\nmap.zones.north_road.hexes = [{north}]\n"
        )
    };
    let hexes_of = |text: &str| {
        let loaded = HARNESS.compile(&HARNESS.inputs_of(text, "")).unwrap();
        let board = loaded.board();
        format!("{:?} {:?} {:?}", board.stakes, board.terrain.roads, board.roster.forces.last().unwrap().zone)
    };
    let dotted = hexes_of(&scenario(["'07.11'", "'06.09'", "'01.01'", "'06.01'", "'06.14'"]));
    assert_eq!(hexes_of(&scenario(["711", "609", "101", "601", "614"])), dotted);
    assert_eq!(hexes_of(&scenario(["'711'", "'609'", "'101'", "'601'", "'614'"])), dotted);
    let set = HARNESS.loaded(&changed(Request::new(TEMPLATE), "objectives.mill.hex=101"));
    assert_eq!(set.board().hex_name(set.board().stakes.objectives[1].cell), "01.01");
}
