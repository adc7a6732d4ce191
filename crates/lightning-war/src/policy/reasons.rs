//! Why the heuristic officer gave an order, in words.

#[derive(Clone, Copy, Debug)]
pub enum Reason {
    None,
    Band,
    Plan,
    Follow,
    /// The `lead` is in metres.
    Call {
        value: i32,
        lead: i32,
        is_seen: bool,
        is_smoke: bool,
    },
    Reply {
        firing: u32,
    },
}

impl Reason {
    pub fn text(self) -> Option<String> {
        Some(match self {
            Reason::None => return None,
            Reason::Band => "His doctrine's trade of accuracy against counterbattery fire".to_owned(),
            Reason::Plan => "From the reports, timed by the troops' pace".to_owned(),
            Reason::Follow => {
                "From where he is, he has no near view of an objective that is still to be taken".to_owned()
            }
            Reason::Call { value, lead, is_seen, is_smoke } => {
                let what = if is_smoke {
                    "To blind an enemy who can fire on our troops"
                } else if is_seen {
                    "The best target in sight"
                } else {
                    "A report, not yet seen"
                };
                format!(
                    "{what}, worth {value} points{}",
                    if lead > 0 { format!(", led by {lead} m") } else { String::new() }
                )
            }
            Reason::Reply { firing } => {
                format!("It has shells to spare, and {firing} of the enemy's batteries have fired")
            }
        })
    }
}
