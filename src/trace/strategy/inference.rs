//! The inferences that can follow an assignment, with the fixed words for each.
//!
//! Other modules ask the methods here, or match every variant by name, so the compiler lists what a new one needs.

use super::Visits;

/// The variants are in order of strength, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Inference {
    /// Plain backtracking, which only tests a value against the assignments so far.
    Bt,
    /// Forward checking.
    #[default]
    Fc,
    /// Maintaining arc consistency.
    Mac,
    /// Generalised arc consistency, which also filters each all-different as a whole.
    Gac,
}

impl Inference {
    /// The compiler cannot check this list, so add a new inference to it by hand.
    pub const ALL: [Self; 4] = [Self::Bt, Self::Fc, Self::Mac, Self::Gac];

    /// Its word in a strategy's text, such as `fc+mrv`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Bt => "bt",
            Self::Fc => "fc",
            Self::Mac => "mac",
            Self::Gac => "gac",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bt => "Backtracking",
            Self::Fc => "Forward checking",
            Self::Mac => "MAC",
            Self::Gac => "GAC",
        }
    }

    /// The search as a worksheet names it, after "Search by".
    pub fn method(self) -> &'static str {
        match self {
            Self::Bt => "plain backtracking",
            Self::Fc => "backtracking with forward checking",
            Self::Mac | Self::Gac => "backtracking that maintains arc consistency",
        }
    }

    /// The line of BACKTRACK that calls it. `{var}` stands for what the problem calls a variable.
    pub fn pseudocode(self) -> &'static str {
        match self {
            Self::Bt => "  if CONSISTENT({var})",
            Self::Fc => "  if FORWARD-CHECK({var})",
            Self::Mac | Self::Gac => "  if AC-3(arcs to {var})",
        }
    }

    /// The rule on what goes, which Predict recalls after wrong answers.
    pub fn rule_to_recall(self) -> &'static str {
        match self {
            Self::Bt | Self::Fc => {
                "Forward checking removes the values that clash with the assignment, and goes no further."
            }
            Self::Mac => "A value goes once some arc has no support for it, and each loss may lead to more.",
            Self::Gac => {
                "A value goes once some arc has no support for it, or an all-different cannot be filled with it."
            }
        }
    }

    /// Whether an assignment removes values from other domains.
    pub fn prunes(self) -> bool {
        match self {
            Self::Bt => false,
            Self::Fc | Self::Mac | Self::Gac => true,
        }
    }

    /// Whether it looks at each all-different as a whole, and not only at its pairs.
    pub fn filters_all_different(self) -> bool {
        match self {
            Self::Bt | Self::Fc | Self::Mac => false,
            Self::Gac => true,
        }
    }

    /// The inference that does a little less.
    pub fn weaker(self) -> Option<Self> {
        match self {
            Self::Gac => Some(Self::Mac),
            Self::Mac => Some(Self::Fc),
            Self::Fc => Some(Self::Bt),
            Self::Bt => None,
        }
    }

    /// Whether one prune can lead to another, until nothing changes.
    pub fn cascades(self) -> bool {
        match self {
            Self::Bt | Self::Fc => false,
            Self::Mac | Self::Gac => true,
        }
    }
}

/// An inference with the options that only it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InferenceSetting {
    Bt {
        backjumping: bool,
    },
    Fc {
        backjumping: bool,
        /// How many times the set-up visits every cell of a Futoshiki. With 0, it forward checks the givens.
        sweeps: u32,
        visits: Visits,
    },
    Mac {
        /// With a rule, AC-3 keeps a queue and takes a step for each arc.
        arcs: Option<ArcRule>,
    },
    Gac,
}

impl InferenceSetting {
    /// Takes those of the options that the inference has.
    pub const fn new(inference: Inference, backjumping: bool, sweeps: u32, arcs: Option<ArcRule>) -> Self {
        match inference {
            Inference::Bt => Self::Bt { backjumping },
            Inference::Fc => Self::Fc { backjumping, sweeps, visits: Visits::PLAIN },
            Inference::Mac => Self::Mac { arcs },
            Inference::Gac => Self::Gac,
        }
    }

    /// Only forward checking has visits. With singles it cannot backjump, as a prune has causes beyond one assignment.
    pub const fn with_visits(self, visits: Visits) -> Self {
        match self {
            Self::Fc { backjumping, sweeps, .. } => {
                Self::Fc { backjumping: backjumping && !visits.singles, sweeps, visits }
            }
            _ => self,
        }
    }

    pub const fn inference(self) -> Inference {
        match self {
            Self::Bt { .. } => Inference::Bt,
            Self::Fc { .. } => Inference::Fc,
            Self::Mac { .. } => Inference::Mac,
            Self::Gac => Inference::Gac,
        }
    }
}

/// How a course keeps AC-3's queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ArcRule {
    /// After a removal, the arcs of the variable's other constraints come back. The oldest is next.
    #[default]
    Textbook,
    /// The reverse arc comes back too.
    Berkeley,
    /// The next is the one that stood earliest in the first queue.
    Listed,
}

impl ArcRule {
    pub const ALL: [Self; 3] = [Self::Textbook, Self::Berkeley, Self::Listed];

    /// Its word in a strategy's text, such as `fc+mrv`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Textbook => "arcs",
            Self::Berkeley => "arcs=berkeley",
            Self::Listed => "arcs=listed",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Textbook => "Textbook",
            Self::Berkeley => "Reverse arc too",
            Self::Listed => "In listed order",
        }
    }
}
