use super::request;
use crate::tests::HARNESS;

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
    ];
    for (changes, wanted) in cases {
        assert!(warnings(changes).contains(wanted), "{changes}: {}", warnings(changes));
    }
    assert_eq!(warnings(""), "");
}
