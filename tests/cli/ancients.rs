//! Commands & Colors: Ancients through the commands.

use super::*;

pub const SCENARIO: &str = "ancients/brindisi-raid";

#[test]
fn vp_is_the_margin_in_banners_and_the_winner_has_his() {
    let desk = Desk::new();
    let summary =
        desk.json(&format!("run {SCENARIO} -n 60 --audit --policy top=club --policy bottom=club --out run"));
    let rows = desk.rows("run");
    let [vp, top, bottom] = ["vp", "banners_top", "banners_bottom"].map(|column| numbers(&rows, column));
    assert!((0..60).all(|at| vp[at] == top[at] - bottom[at] && top[at].max(bottom[at]) == 6.0));
    assert_eq!(summary["outcomes"]["top"]["count"], top.iter().filter(|&&banners| banners == 6.0).count());
    assert!(desk.read("run/report.html").contains("once it starts a turn with a unit there"));
}

#[test]
fn a_search_plays_over_a_fit_and_enters_a_tournament_only_when_it_is_named() {
    let desk = Desk::new();
    desk.text(&format!("fit {SCENARIO} --fit normal -n 10 --save players"));
    desk.write("mine.toml", "format = 1\ninclude = ['search', 'players/top.toml']\nsearch.playouts = 8");
    let run = |policy: &str| desk.json(&format!("run {SCENARIO} -n 3 --audit --policy top={policy} --out o"));
    let searched = run("mine.toml");
    assert!(
        searched["fingerprint"] != run("players/top.toml")["fingerprint"]
            && searched["refused_orders"]["top"] == 0
    );
    let entered = desk.json(&format!("tournament {SCENARIO} -n 2 --out t"))["policies"].to_string();
    assert!(entered.contains("club") && !entered.contains("search"), "{entered}");
}
