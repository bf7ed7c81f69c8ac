//! The orderings of variables, with everything that is said of each.
//!
//! A new ordering needs three files. Its variant and its words go here, its plain definition goes in
//! `rules/ordering.rs`, and the code that runs it goes in the solver. The compiler lists every `match` to extend.
//! An ordering that compares something new also needs a variant of `Criterion`, which is at the end of this file.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VarOrder {
    /// The order of declaration.
    #[default]
    Naive,
    /// Minimum remaining values.
    Mrv,
    /// Minimum remaining values, with ties broken by degree.
    MrvDegree,
    /// The least ratio of remaining values to the weight of past failures.
    Wdeg,
    /// A cycle cutset, and then the trees that it leaves. It makes the search cutset conditioning.
    Cutset,
}

impl VarOrder {
    /// The compiler cannot check this list, so add a new ordering to it by hand.
    /// `Cutset` is left out, because it does not go with any inference as these do.
    pub const ALL: [Self; 4] = [Self::Naive, Self::Mrv, Self::MrvDegree, Self::Wdeg];

    /// Its word in a strategy's text, such as `fc+mrv`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Mrv => "mrv",
            Self::MrvDegree => "mrv-degree",
            Self::Wdeg => "wdeg",
            Self::Cutset => "cutset",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Naive => "Naive",
            Self::Mrv => "MRV",
            Self::MrvDegree => "MRV + degree",
            Self::Cutset => "Cutset",
            Self::Wdeg => "dom/wdeg",
        }
    }

    /// As it stands in a list after "Forward checking with".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Naive => "naive ordering",
            Self::Mrv => "MRV",
            Self::MrvDegree => "MRV, degree",
            Self::Cutset => "the cutset first",
            Self::Wdeg => "dom/wdeg",
        }
    }

    /// As it stands in "Which cell does MRV choose next?".
    pub fn name_in_a_sentence(self) -> &'static str {
        match self {
            Self::Naive => self.phrase(),
            Self::Cutset => "cutset conditioning",
            Self::Mrv | Self::MrvDegree | Self::Wdeg => self.name(),
        }
    }

    /// The line of BACKTRACK that chooses the variable. `{var}` stands for what the problem calls a variable.
    pub fn pseudocode(self) -> &'static str {
        match self {
            Self::Naive => " {var} = first unassigned",
            Self::Mrv => " {var} = fewest values left",
            Self::MrvDegree => " {var} = fewest, by degree",
            Self::Wdeg => " {var} = least size/weight",
            Self::Cutset => " {var} = next of the cutset",
        }
    }

    /// The rule that Predict recalls after wrong answers. Plain backtracking `counts_legal` values.
    pub fn rule_to_recall(self, counts_legal: bool) -> &'static str {
        match self {
            Self::Naive => "Naive ordering takes the first that is unassigned.",
            Self::Mrv if counts_legal => {
                "MRV takes the one with the fewest legal values: those that clash with nothing that has a value."
            }
            Self::Mrv => "MRV takes the one with the fewest values left.",
            Self::MrvDegree => {
                "Of those with the fewest legal values, take the one with the most constraints on unassigned ones."
            }
            Self::Wdeg => "dom/wdeg takes the one with the fewest values for its weight.",
            Self::Cutset => "The cutset comes first, in order, and then each tree, breadth first from its first.",
        }
    }

    /// The rule as a worksheet states it, which leaves no tie. One that cannot be followed by hand has none.
    pub fn rule_on_a_sheet(self, terms: &SheetTerms) -> Option<String> {
        let SheetTerms { noun, declared_order, values, degree_note } = terms;
        match self {
            Self::Naive => Some(format!("The first unassigned {noun} in {declared_order}.")),
            Self::Mrv => Some(format!(
                "The unassigned {noun} with the fewest {values}, and on a tie the first in {declared_order}."
            )),
            Self::MrvDegree => Some(format!(
                "The fewest {values}; then the most constraints with unassigned {noun}s ({degree_note}); then \
                 {declared_order}."
            )),
            Self::Cutset => Some("The cutset in its order, and then the list of the trees.".to_owned()),
            Self::Wdeg => None,
        }
    }

    /// Why it chose one of its best variables. `size` is that variable's, as in "2 values left".
    pub fn why_chosen(self, standing: Standing, noun: &str, size: &str, weight: u32) -> String {
        let Standing { tied_at_first, tied, is_first } = standing;
        let among_tied = if is_first { format!("first of {tied} tied") } else { format!("one of {tied} tied") };
        match self {
            Self::Naive => format!("Naive: the first unassigned {noun}"),
            Self::Mrv | Self::MrvDegree if tied_at_first == 1 => format!("MRV: {size}, the fewest"),
            Self::Mrv => format!("MRV: {size}, {among_tied}"),
            Self::MrvDegree if tied == 1 => format!("MRV: {size}, and the most constraints of {tied_at_first} tied"),
            Self::MrvDegree => format!("MRV: {size} and the most constraints, {among_tied}"),
            Self::Cutset => "The cutset comes first, and then each tree from its root".to_owned(),
            Self::Wdeg if weight == 0 => format!("dom/wdeg: {size}"),
            Self::Wdeg => format!("dom/wdeg: {size} for a weight of {weight}, the smallest ratio"),
        }
    }
}

/// One thing by which an ordering compares two variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    EarliestDeclared,
    FewestValues,
    /// The most constraints that are shared with unassigned variables.
    HighestDegree,
    /// The earliest in the list of the cutset and then its trees.
    EarliestInCutsetOrder,
}

impl Criterion {
    /// Why a variable whose number is `own` loses to `rival`, whose number is `theirs`. `unit` is what a size counts.
    pub fn why_outranked(self, own: usize, rival: &str, theirs: usize, unit: &str) -> String {
        match self {
            Self::EarliestDeclared => format!("{rival} comes before it, and is still unassigned"),
            Self::EarliestInCutsetOrder => {
                format!("{rival} comes before it when the cutset is followed by each tree, and is still unassigned")
            }
            Self::FewestValues => format!("it has {}, and {rival} has {theirs}", crate::words::count(own, unit)),
            Self::HighestDegree => format!("it has degree {own}, and {rival} has {theirs}"),
        }
    }
}

/// Where a chosen variable stands among the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// How many variables are best by the ordering's first criterion alone.
    pub tied_at_first: usize,
    /// How many are best by all of its criteria.
    pub tied: usize,
    /// Whether the chosen one is declared before the rest of those.
    pub is_first: bool,
}

/// The words of a worksheet's rule that depend on the problem or on the inference.
pub struct SheetTerms<'a> {
    /// What a variable is called, as in "cell".
    pub noun: &'a str,
    /// As in "reading order (row by row)".
    pub declared_order: &'a str,
    /// What a size counts, as in "remaining values".
    pub values: &'a str,
    /// How constraints count towards a degree, as in "one for each other queen".
    pub degree_note: &'a str,
}

/// An order of variables. Where it can leave a tie, `ties` is the seed that breaks it at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OrderSetting {
    Naive,
    Mrv { ties: Option<u64> },
    MrvDegree { ties: Option<u64> },
    Wdeg { ties: Option<u64> },
    Cutset,
}

impl OrderSetting {
    /// Takes `ties` if the order can leave a tie.
    pub const fn new(order: VarOrder, ties: Option<u64>) -> Self {
        match order {
            VarOrder::Naive => Self::Naive,
            VarOrder::Cutset => Self::Cutset,
            VarOrder::Mrv => Self::Mrv { ties },
            VarOrder::MrvDegree => Self::MrvDegree { ties },
            VarOrder::Wdeg => Self::Wdeg { ties },
        }
    }

    pub const fn order(self) -> VarOrder {
        match self {
            Self::Naive => VarOrder::Naive,
            Self::Cutset => VarOrder::Cutset,
            Self::Mrv { .. } => VarOrder::Mrv,
            Self::MrvDegree { .. } => VarOrder::MrvDegree,
            Self::Wdeg { .. } => VarOrder::Wdeg,
        }
    }

    pub const fn ties(self) -> Option<u64> {
        match self {
            Self::Naive | Self::Cutset => None,
            Self::Mrv { ties } | Self::MrvDegree { ties } | Self::Wdeg { ties } => ties,
        }
    }
}
