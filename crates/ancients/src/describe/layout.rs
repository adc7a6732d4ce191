//! What a battle's playouts report, and its victory conditions in words.

use crate::board::{BOTTOM, Board, Goal, Profile, SIDE_IDS, TOP};
use crate::event::{Cause, Rule};
use crate::hex::Hexes;
use crate::spec::{Arm, GoalKind, Moment, Terrain};
use crate::state::Ending;
use sandtable_core::record::plural;
use sandtable_core::{Formation, Gloss, Layout, Level, Metric, Named, Side, name_or_id};

/// The places of the levels.
const ENDINGS: [Ending; 4] = [Ending::Won(BOTTOM), Ending::Drawn, Ending::Unfinished, Ending::Won(TOP)];

pub(crate) fn level_of(ending: Ending) -> u8 {
    ENDINGS.iter().take_while(|&&other| other != ending).count() as u8
}

fn listed(hexes: Hexes) -> String {
    hexes.iter().map(|hex| hex.to_string()).collect::<Vec<_>>().join(", ")
}

pub(crate) fn goal_name(board: &Board, goal: &Goal) -> String {
    let exit = if goal.kind == GoalKind::Exit { "Exit at " } else { "" };
    let first = goal.hexes.iter().next().unwrap_or_default();
    let more = if goal.hexes.has_several() {
        format!(" and {} more", goal.hexes.count() - 1)
    } else {
        String::new()
    };
    format!("{exit}{first}{more} ({} goal)", board.armies[goal.side].name)
}

fn conditions(board: &Board) -> Vec<String> {
    let [top, bottom] = board.armies.each_ref().map(|army| (&army.name, plural(army.banners, "banner")));
    let mut sentences = vec![
        format!(
            "The {} side wins as soon as it has {}, and the {} side with {}.",
            top.0, top.1, bottom.0, bottom.1
        ),
        "Each enemy unit that is eliminated, and each enemy leader who is killed, is a banner.".to_owned(),
    ];
    for alike in board
        .goals
        .chunk_by(|a, b| a.when.is_some() && (a.side, a.when, a.banners) == (b.side, b.when, b.banners))
    {
        let goal = &alike[0];
        let hexes = listed(alike.iter().fold(Hexes::NONE, |all, goal| all | goal.hexes));
        let each = if alike.len() > 1 { "each of " } else { "" };
        let terms = match goal.kind {
            GoalKind::Capture if goal.when == Some(Moment::Start) => {
                format!("for {each}{hexes}, once it starts a turn with a unit there")
            }
            GoalKind::Capture => format!("for {each}{hexes}, once a unit stops there"),
            GoalKind::Exit => format!("for each unit that leaves the board from {hexes}"),
            GoalKind::Hold => format!(
                "while it has a unit on {}{hexes}",
                if goal.hexes.has_several() { "any of " } else { "" }
            ),
            GoalKind::Majority => format!("while it has more units than the enemy on {hexes}"),
        };
        sentences.push(format!(
            "The {} side has {} {terms}.",
            board.armies[goal.side].name,
            plural(goal.banners, "banner")
        ));
    }
    sentences
}

fn is_in_play(board: &Board, rule: Rule) -> bool {
    let any = |is_one: fn(&Profile) -> bool| {
        board.roster.all().iter().any(|piece| is_one(&board.roster.profiles[piece]))
    };
    let has_goal = |kind| board.goals.iter().any(|goal| goal.kind == kind);
    let map = &board.map;
    let has_camp = map.terrain.contains(&Terrain::Camp);
    let is_fortified = has_camp || map.ramparts != [0; _];
    match rule {
        Rule::GrowingHand => board.armies.iter().any(|army| army.most_cards > army.cards),
        Rule::Fire | Rule::Volleys => board.roster.missiles.any(),
        Rule::MountedCharge => board.roster.units != board.roster.foot,
        Rule::ExtraHex => any(|profile| profile.arm == Arm::Cavalry),
        Rule::Charge => any(|profile| profile.charge > 0),
        Rule::Fresh => any(|profile| profile.can_be_fresh),
        Rule::IgnoredSword => is_fortified || any(|profile| profile.ignores_swords > 0),
        Rule::BonusDice => any(|profile| profile.bonus_dice > 0),
        Rule::Abandoned => any(|profile| profile.is_machine),
        Rule::ElephantSwords | Rule::Frightened | Rule::Rampage | Rule::Trample => {
            any(|profile| profile.arm == Arm::Elephant)
        }
        Rule::TerrainStop => map.stops_mounted.any(),
        Rule::TerrainCap => map.stops_mounted.any() || map.hills.any() || has_camp,
        Rule::Marsh => map.marsh.any(),
        Rule::Fortified => is_fortified,
        Rule::Capture => has_goal(GoalKind::Capture),
        Rule::Exit => has_goal(GoalKind::Exit),
        Rule::Hold => has_goal(GoalKind::Hold),
        Rule::Majority => has_goal(GoalKind::Majority),
        _ => true,
    }
}

pub(crate) fn layout(title: &str, board: &Board) -> Layout {
    let names = board.armies.each_ref().map(|army| &army.name);
    let most = Side::BOTH.map(|side| board.most_banners(side));
    let margin = |id: &str, source: Option<&str>| Metric {
        id: id.to_owned(),
        least: -most[BOTTOM],
        most: most[TOP],
        vp_source: source.map(str::to_owned),
    };
    let totals = Side::BOTH.map(|side| Metric {
        least: 0,
        most: most[side],
        ..margin(&format!("banners_{}", SIDE_IDS[side]), None)
    });
    let glosses = Side::BOTH.map(|side| Gloss {
        metric: totals[side].id.clone(),
        title: format!("{} banners", names[side]),
        codes: Vec::new(),
    });
    let sources = [("vp_units", "Units eliminated"), ("vp_leaders", "Leaders killed"), ("vp_goals", "Goals")];
    let sources = sources
        .into_iter()
        .take(if board.goals.is_empty() { 2 } else { 3 })
        .map(|(id, name)| margin(id, Some(name)));
    let level = |ending| match ending {
        Ending::Won(side) => Level { name: format!("{} victory", names[side]), winner: Some(side), from: 0 },
        Ending::Drawn => Level { name: "Both win at once".into(), winner: None, from: 0 },
        Ending::Unfinished => Level { name: "Unfinished".into(), winner: None, from: 0 },
    };
    let mut layout = Layout {
        title: title.to_owned(),
        edition: "Commands & Colors: Ancients, by GMT's third edition".into(),
        sides: Side::BOTH.map(|side| Named { id: SIDE_IDS[side].into(), name: names[side].clone() }),
        levels: ENDINGS.map(level).into(),
        by_conditions: true,
        unfinished: Some(level_of(Ending::Unfinished).into()),
        caps: vec!["limits.turns".into()],
        vp: margin("margin in banners", None),
        vp_title: format!("{} lead in banners", names[TOP]),
        objectives: board
            .goals
            .iter()
            .map(|goal| Named { id: goal.id.clone(), name: goal_name(board, goal) })
            .collect(),
        metrics: totals.into_iter().chain(sources).collect(),
        glosses: glosses.into(),
        rules: Rule::listed(|rule| is_in_play(board, rule)),
        causes: Cause::IDS.map(str::to_owned).into(),
        turns: (0..=board.last_turn).map(|turn| turn.to_string()).collect(),
        sites: crate::Hex::COUNT,
        conditions: conditions(board),
        ..Layout::default()
    };
    for piece in board.roster.all() {
        let Profile { side, blocks, formation, .. } = board.roster.profiles[piece];
        let mut force = String::new();
        name_or_id(&mut force, if blocks == 0 { "leaders" } else { &board.roster.types[piece] });
        let label = Named { id: board.roster.ids[piece].clone(), name: board.roster.names[piece].clone() };
        layout.add_unit(side, &force, label, blocks.into());
        if layout.formations.len() == usize::from(formation) {
            layout.formations.push(Formation { name: force, side, steps: 0 });
        }
        layout.formations[usize::from(formation)].steps += u32::from(blocks);
    }
    let returns =
        Side::BOTH.map(|side| board.most_rallied(side, board.last_turn).div_ceil(layout.steps(side)));
    layout.returns = returns[TOP].max(returns[BOTTOM]);
    layout
}
