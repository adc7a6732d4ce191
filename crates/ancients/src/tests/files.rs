//! Scenarios and positions that are wrong, or that leave things out.

use super::drill::hex;
use super::{HARNESS, TEMPLATE};
use sandtable_input::{PositionOrigin, Request};
use sandtable_testkit::Simulation;

#[test]
fn a_fault_or_a_warning_says_what_is_wrong() {
    let faults = [
        ("terrain.hill=M2", "there is no hex `M2`"),
        ("terrain.marsh=C4", "C4 is listed as both"),
        ("terrain.water=D3", "cannot stand in the terrain of D3"),
        ("terrain.water=D5 terrain.hill=C4", "no unit can enter D5"),
        ("terrain.swamp=A1", "swamp"),
        ("sides.top.units.XX=A1", "type of unit"),
        ("sides.top.units.LC=D3", "D3 is taken"),
        ("sides.top.leaders=D7", "D7 is taken"),
        ("sides.top.cards=0", "1 to 12"),
        ("charts.cards.rally.copies=9", "the deck has 68 cards"),
        ("first=left", "left"),
    ];
    HARNESS.assert_faults(TEMPLATE, false, &faults);
    HARNESS.assert_faults(
        TEMPLATE,
        true,
        &[("sides.top.banners=14", "only 13 banners"), ("sides.top.cards_max=2", "no effect")],
    );
}

#[test]
fn a_special_or_a_goal_that_makes_no_sense_is_refused_with_its_line() {
    for (line, cause) in [
        ("special = [{ units = ['A1'], march = 2 }]", "no unit on A1"),
        ("special = [{ units = ['D3'], types = ['LI'] }]", "just one of"),
        ("special = [{ leaders = ['F2'], range = 2 }]", "a leader can have only"),
        ("special = [{ types = ['HI'], bonus_dice = 1 }]", "are for `leaders`"),
        ("special = [{ types = ['HI'], fire = [1, 1] }]", "needs a `range`"),
        ("goals = [{ kind = 'capture', hexes = ['A1'], banners = 1 }]", "needs `when`"),
        ("goals = [{ kind = 'hold', hexes = ['A1'], banners = 1, clear = true }]", "only a capture"),
    ] {
        let inputs = HARNESS.inputs_of(&format!("format = 1\ninclude = '{TEMPLATE}'\nsides.top.{line}"), "");
        let fault = Simulation::compile(inputs).err().unwrap().to_string();
        assert!(fault.contains("drill.toml:3") && fault.contains(cause), "{fault}");
    }
}

#[test]
fn top_is_the_first_side_whichever_a_file_lists_first() {
    let side = |id, at| format!("sides.{id} = {{ cards = 4, banners = 1, units.LI = ['{at}'] }}\n");
    let text = format!(
        "format = 1\nsystem = 'ancients'\nfirst = 'top'\n{}{}",
        side("bottom", "A9"),
        side("top", "A1")
    );
    let inputs = HARNESS.inputs_of(&text, "");
    assert_eq!(inputs.header.sides, ["top", "bottom"]);
    assert_eq!(HARNESS.compile(&inputs).unwrap().board().roster.profiles[0].start, hex("A1"));
}

fn from_position(lines: &str) -> Result<Simulation, String> {
    let text = format!("format = 1\nturn = 6\n{lines}");
    let request =
        Request::new("ancients/brindisi-raid").position_text(PositionOrigin::File("p.toml".into()), text);
    HARNESS.load(&request).map_err(|fault| fault.to_string())
}

#[test]
fn a_capture_at_the_start_of_a_turn_scores_before_the_card_and_only_once() {
    let lines =
        "units.top_lb_d3.at = 'I1'\nscored = { top_capture_j1 = 1, top_capture_k1 = 1, top_capture_l1 = 1 }";
    let lost = "units.bottom_li_j3.steps = 0\nunits.bottom_leader_d7.steps = 0";
    let row = from_position(&format!("{lines}\n{lost}")).unwrap().replay(1, 0, true).row;
    assert_eq!((row.turns, row.vp, row.level), (7, 6, 3));
}

#[test]
fn a_position_that_cannot_be_is_refused() {
    for (lines, cause) in [
        ("units.top_lb_d3.at = 'G1'", "cannot stand on G1"),
        ("units.top_lb_d3.steps = 5", "outside 0 to 4"),
        ("cards.top.hand = ['rally', 'rally']", "no more copies"),
        ("cards.bottom.command = 6", "from 2 to 5"),
        ("scored.top_capture_a9 = 1", "goal"),
    ] {
        let fault = from_position(lines).err().unwrap();
        assert!(fault.contains("p.toml") && fault.contains(cause), "{fault}");
    }
}
