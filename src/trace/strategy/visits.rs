//! The ways in which courses differ on forward checking.

/// To visit a variable is to remove from its unassigned neighbours the values that clash with its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Visits {
    /// After a visit, each unassigned variable that has one value left is visited too.
    pub singles: bool,
    /// A visit prunes every neighbour, also past a wipe-out.
    pub finish: bool,
}

impl Visits {
    /// Only an assignment or a given is visited, and the first empty domain ends the visit.
    pub const PLAIN: Self = Self { singles: false, finish: false };

    /// What forward checking with these visits is called in a sentence.
    pub fn method(self) -> &'static str {
        match (self.singles, self.finish) {
            (false, false) => "forward checking",
            (false, true) => "forward checking that finishes each visit",
            (true, false) => "forward checking through singletons",
            (true, true) => "forward checking through singletons that finishes each visit",
        }
    }

    /// The rule on what goes, where it is not that of plain forward checking.
    pub fn rule_to_recall(self) -> Option<&'static str> {
        match (self.singles, self.finish) {
            (false, false) => None,
            (false, true) => Some("Every neighbour loses what clashes with the assignment, also past a wipe-out."),
            (true, false) => {
                Some("What clashes with the assignment goes, and then any left with one value prunes too.")
            }
            (true, true) => Some("Every neighbour is pruned, also past a wipe-out, and any with one value prunes too."),
        }
    }
}

/// Writes its words of a strategy's text, each after a plus sign.
impl std::fmt::Display for Visits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.singles {
            f.write_str("+singles")?;
        }
        if self.finish {
            f.write_str("+finish")?;
        }
        Ok(())
    }
}
