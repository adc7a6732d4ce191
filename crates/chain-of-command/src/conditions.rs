//! What wins, in sentences for a report. The shared scoring says what earns VP.

use crate::board::{ATTACKER, Aim, Board, DEFENDER};
use sandtable_core::record::plural;
use sandtable_core::scoring::listed;

pub(crate) fn in_words(board: &Board) -> Vec<String> {
    if board.stakes.counts_vp { by_vp(board) } else { by_morale(board) }
}

fn by_morale(board: &Board) -> Vec<String> {
    let mut sentences = vec![
        "A side loses when its Force Morale falls to 0, or when it has no units left.".to_owned(),
        morale(board),
        format!("A game that lasts {} is unfinished, and nobody wins it.", limits(board)),
    ];
    if !board.objectives.is_empty() {
        sentences.push("The objectives are reported, and decide nothing.".to_owned());
    }
    sentences
}

fn by_vp(board: &Board) -> Vec<String> {
    let mut sentences = holding(board);
    sentences.extend([
        format!("The game ends after {}, and VP then decide it: {}.", limits(board), thresholds(board)),
        "Whatever its VP, a side loses when its Force Morale falls to 0, or when all its units are lost."
            .to_owned(),
        morale(board),
    ]);
    sentences
}

fn morale(board: &Board) -> String {
    let [first, second] =
        board.armies.each_ref().map(|army| format!("{} for the {} side", army.morale, army.name));
    format!(
        "Force Morale starts at {first} and {second}, and falls as units, leaders and jump-off points are lost."
    )
}

fn limits(board: &Board) -> String {
    let phases = board.limits.phases.0;
    let turns = board.limits.turns.0;
    // A turn has at least one phase.
    if turns >= phases {
        return plural(phases, "phase");
    }
    format!("{} or {}", plural(phases, "phase"), plural(turns, "turn"))
}

fn thresholds(board: &Board) -> String {
    let levels = &board.stakes.levels;
    let term = |at: usize| match levels.get(1).filter(|_| at == 0) {
        Some(next) => format!("{} under {}", levels[at].name, next.from),
        None => format!("{} from {}", levels[at].name, levels[at].from),
    };
    listed(&(0..levels.len()).map(term).collect::<Vec<_>>())
}

/// How the objectives change hands.
fn holding(board: &Board) -> Vec<String> {
    let mut sentences = Vec::new();
    if board.objectives.iter().any(|objective| matches!(objective.aim, Aim::Point(_))) {
        let inches = board.ground.table.length(board.command.objective_within.0);
        sentences.push(format!(
            "An objective goes to the side that alone has unbroken men within {inches} inches of it."
        ));
    }
    for objective in &board.objectives {
        if let Aim::SquadsAcross(squads) = objective.aim {
            sentences.push(format!(
                "The {} side holds {} while it has {} across the river, and otherwise the {} side does.",
                board.armies[ATTACKER].name,
                objective.label.name,
                plural(squads, "unbroken squad"),
                board.armies[DEFENDER].name,
            ));
        }
    }
    sentences
}
