//! The settings of a backtracking search.

use super::{ArcRule, Inference, InferenceSetting, OrderSetting, VarOrder, Visits};

/// Each `with_` method leaves out an option that the inference or the order does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Backtracking {
    pub inference: InferenceSetting,
    pub order: OrderSetting,
    /// The least constraining value is tried first.
    pub lcv: bool,
    /// Of values that are otherwise equal, the largest is tried first.
    pub desc: bool,
    /// The search goes on after a solution.
    pub all: bool,
}

impl Default for Backtracking {
    fn default() -> Self {
        Self::FC_NAIVE
    }
}

impl Backtracking {
    pub const FASTEST: Self = Self::new(Inference::Gac, VarOrder::Wdeg);
    pub const FC_NAIVE: Self = Self::new(Inference::Fc, VarOrder::Naive);
    pub const FC_MRV: Self = Self::new(Inference::Fc, VarOrder::Mrv);
    /// Cutset conditioning forward checks, and has no options but `desc` and `all`.
    pub const CUTSET: Self = Self::new(Inference::Fc, VarOrder::Cutset);

    pub const fn new(inference: Inference, order: VarOrder) -> Self {
        Self {
            inference: InferenceSetting::new(inference, false, 0, None),
            order: OrderSetting::new(order, None),
            lcv: false,
            desc: false,
            all: false,
        }
    }

    pub const fn inference(self) -> Inference {
        self.inference.inference()
    }

    pub const fn order(self) -> VarOrder {
        self.order.order()
    }

    pub const fn is_cutset(self) -> bool {
        matches!(self.order, OrderSetting::Cutset)
    }

    pub const fn backjumps(self) -> bool {
        matches!(
            self.inference,
            InferenceSetting::Bt { backjumping: true } | InferenceSetting::Fc { backjumping: true, .. }
        )
    }

    pub const fn sweeps(self) -> u32 {
        if let InferenceSetting::Fc { sweeps, .. } = self.inference { sweeps } else { 0 }
    }

    pub const fn arcs(self) -> Option<ArcRule> {
        if let InferenceSetting::Mac { arcs } = self.inference { arcs } else { None }
    }

    pub const fn visits(self) -> Visits {
        if let InferenceSetting::Fc { visits, .. } = self.inference { visits } else { Visits::PLAIN }
    }

    pub const fn ties(self) -> Option<u64> {
        self.order.ties()
    }

    const fn with_setting(self, setting: InferenceSetting) -> Self {
        Self { inference: setting.with_visits(self.visits()), ..self }
    }

    pub const fn with_visits(self, visits: Visits) -> Self {
        Self { inference: self.inference.with_visits(visits), ..self }
    }

    /// From cutset conditioning, this leads to a search in the order of declaration.
    pub const fn with_inference(self, inference: Inference) -> Self {
        if self.is_cutset() {
            return self.with_order(VarOrder::Naive).with_inference(inference);
        }
        self.with_setting(InferenceSetting::new(inference, self.backjumps(), self.sweeps(), self.arcs()))
    }

    pub const fn with_backjumping(self, backjumping: bool) -> Self {
        self.with_setting(InferenceSetting::new(self.inference(), backjumping, self.sweeps(), self.arcs()))
    }

    pub const fn with_sweeps(self, sweeps: u32) -> Self {
        self.with_setting(InferenceSetting::new(self.inference(), self.backjumps(), sweeps, self.arcs()))
    }

    pub const fn with_arcs(self, arcs: Option<ArcRule>) -> Self {
        self.with_setting(InferenceSetting::new(self.inference(), self.backjumps(), self.sweeps(), arcs))
    }

    pub const fn with_order(self, order: VarOrder) -> Self {
        if matches!(order, VarOrder::Cutset) {
            return Self { desc: self.desc, all: self.all, ..Self::CUTSET };
        }
        Self { order: OrderSetting::new(order, self.ties()), ..self }
    }

    pub const fn with_ties(self, ties: Option<u64>) -> Self {
        Self { order: OrderSetting::new(self.order(), ties), ..self }
    }

    /// As in "Forward checking with MRV and LCV".
    pub fn in_words(self) -> String {
        if self.is_cutset() {
            let name = self.inference_name().to_owned();
            return crate::words::join([name].into_iter().chain(self.options()), ", ");
        }
        let mut parts = vec![self.order().phrase().to_owned()];
        parts.extend(self.options());
        format!("{} with {}", self.inference_name(), crate::words::list(parts))
    }

    /// Its words, without what all of `rivals` have too.
    pub(super) fn name_among(self, rivals: &[Self]) -> String {
        let name = if rivals.iter().all(|rival| rival.inference_name() == self.inference_name()) {
            self.order().name()
        } else if rivals.iter().all(|rival| rival.order() == self.order()) {
            self.inference_name()
        } else {
            return self.in_words();
        };
        let mut own = self.options();
        own.retain(|option| !rivals.iter().all(|rival| rival.options().contains(option)));
        if own.is_empty() { name.to_owned() } else { format!("{name} with {}", crate::words::list(own)) }
    }

    /// For a run in which a person chooses, and only the inference is the strategy's.
    pub fn by_hand_in_words(self) -> String {
        format!("{}, with choices by hand", self.inference_name())
    }

    fn inference_name(self) -> &'static str {
        if self.is_cutset() {
            "Cutset conditioning"
        } else if self.arcs().is_some() {
            "AC-3"
        } else {
            self.inference().name()
        }
    }

    /// What is switched on beside the inference and the order, in words.
    pub fn options(self) -> Vec<String> {
        let switches = [
            (self.lcv, "LCV"),
            (self.desc, "largest first"),
            (self.backjumps(), "backjumping"),
            (self.arcs() == Some(ArcRule::Berkeley), "reverse arcs"),
            (self.arcs() == Some(ArcRule::Listed), "arcs in listed order"),
            (self.visits().singles, "propagation through singletons"),
            (self.visits().finish, "finished visits"),
            (self.all, "all solutions"),
        ];
        let mut options: Vec<String> =
            switches.iter().filter(|(is_on, _)| *is_on).map(|(_, name)| (*name).to_owned()).collect();
        if self.sweeps() > 0 {
            options.push(crate::words::count(self.sweeps(), "sweep"));
        }
        if let Some(seed) = self.ties() {
            options.push(format!("random ties (seed {seed})"));
        }
        options
    }
}
