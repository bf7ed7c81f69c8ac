//! What is on screen, written as the fragment of a web address.

use crate::compare::pair::{Pair, PairPicture};
use crate::input::printable;
use crate::library;
use crate::problem::formats::{self, native_text, pairs_text, unequal_id};
use crate::problem::{Problem, Typed};
use crate::solver::{NotRepeatable, RunSpec, Steering};
use crate::trace::{Step, Strategy};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The links that we write begin and end with these, so one that is cut short is known by its missing end.
const START: &str = "start";
const END: &str = "end";

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub target: Target,
    pub place: Place,
    /// The right side, in a link to a comparison.
    pub against: Option<Place>,
    /// A lesson's stop, and the click within it. Both count from 0.
    pub stop: usize,
    pub click: usize,
    pub view: Option<LinkedView>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Problem(Problem),
    /// A file beside the web page, or after an `@` something that is bundled.
    File(String),
}

/// A step of a run on the link's problem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    pub strategy: Option<Strategy>,
    pub steering: Steering,
    pub step: Step,
}

/// The views that nothing else in a link implies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkedView {
    Compare,
    /// A comparison that shows its whole trees.
    Trees,
    Many,
    Predict,
    Drive,
    /// A Drive in which the student revises the arcs of AC-3.
    Arcs,
    Edit,
    /// Replay, with the tied variables and the inconsistent arcs.
    Ties,
}

impl LinkedView {
    const ALL: [Self; 8] =
        [Self::Compare, Self::Trees, Self::Many, Self::Predict, Self::Drive, Self::Arcs, Self::Edit, Self::Ties];

    fn word(self) -> &'static str {
        match self {
            Self::Compare => "compare",
            Self::Trees => "trees",
            Self::Many => "many",
            Self::Predict => "predict",
            Self::Drive => "drive",
            Self::Arcs => "arcs",
            Self::Edit => "edit",
            Self::Ties => "ties",
        }
    }
}

impl Place {
    pub fn of(spec: RunSpec, step: Step) -> Self {
        Self { strategy: Some(spec.strategy), steering: spec.steering, step }
    }

    /// `names` are those of the strategy, the steering and the step.
    fn fields(&self, names: [&str; 3]) -> Vec<String> {
        let mut fields = Vec::new();
        if let Some(strategy) = self.strategy {
            fields.push(format!("{}={strategy}", names[0]));
        }
        if !self.steering.is_empty() {
            fields.push(format!("{}={}", names[1], encoded(&String::from(self.steering.clone()))));
        }
        if self.strategy.is_some() || self.step > 0 {
            fields.push(format!("{}={}", names[2], self.step));
        }
        fields
    }
}

const OWN_FIELDS: [&str; 3] = ["strategy", "steer", "step"];
const AGAINST_FIELDS: [&str; 3] = ["against", "against-steer", "against-step"];

impl Target {
    fn field(&self) -> String {
        match self {
            Self::File(name) => format!("open={}", encoded(name)),
            Self::Problem(problem) if let Some(entry) = library::entry_holding(problem) => {
                format!("open=@{}", entry.name)
            }
            Self::Problem(Problem::Board(puzzle)) => {
                // An Unequal ID is shorter, but it holds the signs in an order of its own, and sweeps follow that order.
                let is_exact = |id: &String| read_problem(id).is_ok_and(|again| again.board() == Some(puzzle));
                let text = unequal_id(puzzle).ok().filter(is_exact).unwrap_or_else(|| pairs_text(puzzle));
                format!("puzzle={}", text.trim_end().replace(' ', ",").replace('\n', "/"))
            }
            Self::Problem(problem) => format!("problem={}", encoded(&native_text(&problem.without_comments()))),
        }
    }
}

/// A name or a text as part of an address, with nothing in it that could end its field or lead elsewhere.
pub fn encoded(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/').remove(b'@');
    utf8_percent_encode(text, ESCAPED).to_string()
}

fn read_problem(text: &str) -> Result<Problem, String> {
    Ok(formats::read(text, Default::default()).map_err(|error| error.cause)?.puzzles.swap_remove(0))
}

impl Link {
    pub fn to(target: Target) -> Self {
        Self { target, place: Place::default(), against: None, stop: 0, click: 0, view: None }
    }

    pub fn to_step(spec: RunSpec, step: Step) -> Self {
        let target = Target::Problem(Problem::clone(&spec.problem));
        Self { place: Place::of(spec, step), ..Self::to(target) }
    }

    pub fn to_pair(pair: &Pair) -> Result<Self, NotRepeatable> {
        let [left, right] = &pair.runs;
        let against = Some(Place::of(right.spec()?, right.step()));
        let view = if pair.picture == PairPicture::WholeTrees { Some(LinkedView::Trees) } else { None };
        Ok(Self { against, view, ..Self::to_step(left.spec()?, left.step()) })
    }

    pub fn in_view(self, view: LinkedView) -> Self {
        Self { view: Some(view), ..self }
    }

    /// Whether both lead to the same run or lesson, though perhaps to other steps of it.
    pub fn opens_the_same_as(&self, other: &Self) -> bool {
        self.place.strategy == other.place.strategy
            && self.place.steering == other.place.steering
            && self.target.field() == other.target.field()
    }

    /// With its `#`.
    pub fn fragment(&self) -> String {
        let mut fields = vec![START.to_owned(), self.target.field()];
        fields.extend(self.place.fields(OWN_FIELDS));
        fields.extend(self.against.iter().flat_map(|place| place.fields(AGAINST_FIELDS)));
        for (name, index) in [("stop", self.stop), ("click", self.click)] {
            if index > 0 {
                fields.push(format!("{name}={}", index + 1));
            }
        }
        fields.extend(self.view.map(|view| format!("view={}", view.word())));
        fields.push(END.to_owned());
        format!("#{}", fields.join("&"))
    }

    /// Whether a pasted text is meant as a link, and not as a problem with a comment in it.
    pub fn is_likely(text: &str) -> bool {
        let Some(fields) = LinkFields::of(text) else { return false };
        let has_target = ["open", "puzzle", "problem"].iter().any(|name| fields.get(name).is_some());
        !text.trim().contains('\n') && (has_target || fields.is_ours())
    }

    /// Nothing, if the address has no fragment.
    pub fn parse(address: &str) -> Result<Option<Self>, String> {
        let link = LinkFields::of(address).map(|fields| fields.link()).transpose();
        link.map_err(|cause| format!("This link cannot be opened: {}.", printable(&cause)))
    }
}

/// The names and values in a fragment, decoded.
struct LinkFields(Vec<(String, String)>);

impl LinkFields {
    fn of(address: &str) -> Option<Self> {
        let (_, fragment) = address.trim().split_once('#')?;
        let mut fields = Vec::new();
        for field in fragment.split('&').filter(|field| !field.is_empty()) {
            let decoded = percent_decode_str(field).decode_utf8_lossy();
            // Some mail programs encode the `&` between fields. Only these four can hold one of their own.
            let is_free_text =
                ["problem=", "open=", "steer=", "against-steer="].iter().any(|name| field.starts_with(name));
            for part in decoded.splitn(if is_free_text { 1 } else { usize::MAX }, '&') {
                let (name, value) = part.split_once('=').unwrap_or((part, ""));
                fields.push((name.to_owned(), value.to_owned()));
            }
        }
        if fields.is_empty() { None } else { Some(Self(fields)) }
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|field| field.0 == name).map(|field| field.1.as_str())
    }

    fn is_ours(&self) -> bool {
        self.0[0].0 == START
    }

    fn number(&self, name: &str) -> Result<Step, String> {
        self.get(name).map_or(Ok(0), str::parse).map_err(|_| format!("its {name} is not a number"))
    }

    fn place(&self, [strategy, steer, step]: [&str; 3]) -> Result<Place, String> {
        Ok(Place {
            strategy: self.get(strategy).map(str::parse).transpose()?,
            steering: self.get(steer).unwrap_or_default().parse()?,
            step: self.number(step)?,
        })
    }

    fn target(&self) -> Result<Target, String> {
        if let Some(name) = self.get("open") {
            let leads_elsewhere = name.split('/').any(|part| ["", "..", "."].contains(&part.trim()));
            if leads_elsewhere || name.contains([':', '\\']) {
                return Err("it may name only a file beside this page, as in #open=week3.ron".to_owned());
            }
            return Ok(Target::File(name.to_owned()));
        }
        match (self.get("problem"), self.get("puzzle")) {
            (Some(text), _) if self.is_ours() => read_problem(text).map(Target::Problem),
            // Release 1.1 wrote no start.
            (Some(text), _) => read_problem(&Typed::migrated(text)).map(Target::Problem),
            (_, Some(text)) => read_problem(&text.replace('/', "\n")).map(Target::Problem),
            _ => Err("it names no problem or file, so perhaps it was cut short".to_owned()),
        }
    }

    /// Earlier releases wrote no end, but they always wrote a strategy after a problem that could lose a line unseen.
    fn is_cut_short(&self) -> bool {
        if self.is_ours() {
            return !self.0.iter().any(|(name, _)| name.starts_with(END));
        }
        let has_lines = self.get("problem").is_some() || self.get("puzzle").is_some_and(|text| text.contains('/'));
        has_lines && self.get("strategy").is_none()
    }

    fn link(&self) -> Result<Link, String> {
        if self.is_cut_short() {
            return Err("its end is missing, so it was cut short. Copy the whole of it again".to_owned());
        }
        let view =
            |word| LinkedView::ALL.into_iter().find(|view| view.word() == word).ok_or("it names no view that there is");
        let against = self.place(AGAINST_FIELDS)?;
        Ok(Link {
            target: self.target()?,
            place: self.place(OWN_FIELDS)?,
            against: against.strategy.is_some().then_some(against),
            stop: self.number("stop")?.saturating_sub(1) as usize,
            click: self.number("click")?.saturating_sub(1) as usize,
            view: self.get("view").map(view).transpose()?,
        })
    }
}
