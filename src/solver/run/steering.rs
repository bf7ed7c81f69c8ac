//! Choices that are made by hand, as a lecturer does to follow the textbook's example.

use crate::csp::{Value, Var};
use crate::input::printable;
use crate::problem::Problem;
use crate::problem::typed::{is_name, quoted};
use crate::solver::{Decision, Recorder, Start};
use crate::trace::{Event, MoveKind, Trace};
use std::str::FromStr;

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Steering {
    /// The names of the variables that come first in every branch, in their order.
    listed: Vec<String>,
    choices: Vec<WrittenChoice>,
}

/// In the text of a `Steering`, this comes before the name of each listed variable.
const LISTED: &str = "first ";

/// A choice as it is written. Its names are looked up only when it is applied to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
struct WrittenChoice {
    var: String,
    value: String,
    /// The number of the node at which it is made. It is `None` if that is the node after the previous choice.
    node: Option<u64>,
}

impl WrittenChoice {
    fn of(problem: &Problem, var: Var, value: Value, node: Option<u64>) -> Self {
        let value = problem.value(value);
        let value = if is_name(&value) || value.parse::<i64>().is_ok() { value } else { quoted(&value) };
        Self { var: problem.name(var), value, node }
    }
}

/// Each choice of a run that was made by hand, with the number of nodes before it.
pub fn choices_by_hand(trace: &Trace) -> impl Iterator<Item = (u64, Var, Value)> {
    let nodes = trace.events.after(0).filter(|event| matches!(event, Event::Assign { .. } | Event::Move { .. }));
    (0..).zip(nodes).filter_map(|(earlier, event)| match event {
        Event::Assign { var, value, steered: true, .. } | Event::Move { var, value, kind: MoveKind::Steered, .. } => {
            Some((earlier, var, value))
        }
        _ => None,
    })
}

impl Steering {
    /// The choices of a run that were made by hand.
    pub fn of(trace: &Trace) -> Self {
        let mut choices = Vec::new();
        let mut next = 1;
        for (earlier, var, value) in choices_by_hand(trace) {
            let node = earlier + 1;
            choices.push(WrittenChoice::of(&trace.problem, var, value, (node != next).then_some(node)));
            next = node + 1;
        }
        Self { listed: trace.listed_names(), choices }
    }

    /// The same choices, with these variables first in every branch.
    pub fn with_order(self, names: &[String]) -> Self {
        let names = names.iter().map(|name| name.trim().to_owned());
        Self { listed: names.filter(|name| !name.is_empty()).collect(), ..self }
    }

    pub fn order(&self) -> &[String] {
        &self.listed
    }

    /// These choices, one after another.
    pub fn of_values(problem: &Problem, values: impl Iterator<Item = (Var, Value)>) -> Self {
        Self {
            listed: Vec::new(),
            choices: values.map(|(var, value)| WrittenChoice::of(problem, var, value, None)).collect(),
        }
    }

    /// Reads the choices as the first assignment of min-conflicts.
    pub fn as_start(&self, problem: &Problem) -> Result<Start, String> {
        let look_up = |choice: &WrittenChoice| match choice.node {
            Some(node) => Err(format!("only the start can be chosen, so leave out @{node}")),
            None => Ok((problem.var_named(&choice.var)?, problem.value_named(&choice.value)?)),
        };
        let choices: Result<Vec<_>, String> = self.choices.iter().map(look_up).collect();
        choices
            .and_then(|choices| Start::new(problem, choices))
            .map_err(|cause| printable(&format!("min-conflicts cannot start there: {cause}")))
    }

    /// Only the last of these choices.
    pub fn last(&self) -> Self {
        Self { listed: Vec::new(), choices: self.choices.last().cloned().into_iter().collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.choices.is_empty()
    }

    /// Records the choices, or says which one no search could make. Those before it are made.
    pub fn apply(&self, recorder: &mut Recorder, trace: &mut Trace) -> Result<(), String> {
        if !self.listed.is_empty() {
            let vars = trace.vars_to_list(&self.listed)?;
            recorder.take_first(trace, vars);
        }
        if trace.is_local() && !self.is_empty() {
            let start = self.as_start(&trace.problem)?;
            recorder.begin_at(trace, &start);
            return Ok(());
        }
        for WrittenChoice { var: name, value: shown, node } in &self.choices {
            let refusal = |cause: String| printable(&format!("the search cannot try {name} = {shown}: {cause}"));
            let var = trace.problem.var_named(name).map_err(refusal)?;
            let value = trace.problem.value_named(shown).map_err(refusal)?;
            if let Some(node) = node {
                let between = node.checked_sub(trace.counts().nodes + 1);
                recorder.advance(trace, between.ok_or_else(|| refusal(format!("node {node} is past")))?);
            }
            if trace.steps() < recorder.limit && !recorder.follow(trace, Decision { var, value, steered: true }) {
                return Err(refusal(obstacle(trace, var, value)));
            }
        }
        Ok(())
    }
}

/// Says why the search cannot try `var = value` at the end of the trace.
fn obstacle(trace: &Trace, var: Var, value: Value) -> String {
    let position = trace.events.end();
    let problem = &trace.problem;
    let failed = position.failed_under(position.path.len());
    if let Some(held) = position.value(var) {
        format!("that {} already is {}", problem.noun(), problem.value(held))
    } else if let Some(last) = failed.last()
        && last.var != var
    {
        let tried = problem.assignment(last.var, last.value);
        let name = problem.name(last.var);
        format!("{tried} has failed, so the search must first try another value for {name}")
    } else if let Some(next) = trace.cutset().and_then(|cutset| cutset.order().find(|&next| position.is_open(next)))
        && next != var
    {
        format!("cutset conditioning takes {} next, and only its value can be chosen", problem.name(next))
    } else if failed.iter().any(|tried| tried.value == value) {
        "that has been tried".to_owned()
    } else if !trace.csp().declared[var].contains(value) {
        format!("its values are {}", problem.list(trace.csp().declared[var]))
    } else if !position.domain(var).contains(value) {
        format!("{} has been pruned there", problem.value(value))
    } else {
        "the search has ended".to_owned()
    }
}

impl FromStr for Steering {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let choice = |text: &str| -> Result<_, String> {
            let (name, value) =
                text.split_once('=').ok_or("write choices as r2c3=4 or WA=red, with commas between them")?;
            let at_node =
                value.rsplit_once('@').and_then(|(value, node)| Some((value, Some(node.trim().parse().ok()?))));
            let (value, node) = at_node.unwrap_or((value, None));
            Ok(WrittenChoice { var: name.trim().to_owned(), value: value.trim().to_owned(), node })
        };
        let mut is_quoted = false;
        let parts = text.split(|symbol| {
            if symbol == '"' {
                is_quoted = !is_quoted;
            }
            matches!(symbol, ',' | ';') && !is_quoted
        });
        let mut steering = Self::default();
        for part in parts.map(str::trim).filter(|part| !part.is_empty()) {
            match part.strip_prefix(LISTED) {
                Some(name) if !name.contains('=') => steering.listed.push(name.trim().to_owned()),
                _ => steering.choices.push(choice(part)?),
            }
        }
        Ok(steering)
    }
}

impl TryFrom<String> for Steering {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Steering> for String {
    fn from(steering: Steering) -> Self {
        let written = |WrittenChoice { var, value, node }| match node {
            Some(node) => format!("{var}={value}@{node}"),
            None => format!("{var}={value}"),
        };
        let listed = steering.listed.iter().map(|name| format!("{LISTED}{name}"));
        crate::words::join(listed.chain(steering.choices.into_iter().map(written)), ", ")
    }
}
