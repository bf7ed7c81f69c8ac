//! The statements that follow from the declarations: constraints, givens, and what only the picture needs.

use super::all_different::{self, Members};
use super::declarations::Declarations;
use super::expression::{self, Condition};
use super::lexer::{self, TokenKind};
use super::notation::{OLD_NOTATION, TextNotation};
use super::pasted::PlainText;
use super::queue::{self, QueueReader};
use super::sets::SetReader;
use super::tokens::{Parsed, Tokens};
use super::{Spot, Typed, WrittenConstraint, commas, is_all_different};
use crate::csp::{Comparator, Csp, Domain, Expr, Formula, MAX_CONSTRAINTS, Meaning, Network, PerVar, Rule, Var, Vars};
use crate::input::{InputError, printable};
use crate::words::list;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// How far from 0 a place may be.
const FURTHEST: f32 = 1e7;
/// How many corners the outlines may have between them.
const MOST_CORNERS: usize = 50_000;

pub fn read(text: &str) -> Parsed<Typed> {
    let notation = TextNotation::of(text);
    let plain = if notation.is_current() { PlainText::of(text) } else { PlainText::unchanged(text) };
    let lines = lexer::statements(&plain.text, notation)?;
    let all: Vec<Tokens> =
        lines.iter().flat_map(|line| commas::split(Tokens::new(&plain.text, line, notation))).collect();
    let (declared, rest) = Declarations::read(&all)?;
    if declared.names.is_empty() {
        let cause = "no variable is declared: start with a line such as A, B in 1..3";
        return Err(rest.first().map_or(InputError::at(1, cause), |first| first.fail(cause)));
    }
    let mut reader = StatementReader::new(&declared);
    for &statement in &rest {
        reader.statement(statement)?;
    }
    reader.read_queues()?;
    reader.note_idle_variables();
    let StatementReader { csp, title, constraints, mut places, outlines, mut notes, .. } = reader;
    for (_, span) in places.values_mut() {
        *span = plain.span_in_original(span);
    }
    if !notation.is_current() {
        notes.push(format!("this is read as release 1.1 read it: for today's rules, delete the line {OLD_NOTATION}"));
    }
    let Declarations { names, vars, values, .. } = declared;
    let statements = all.iter().map(|statement| statement.line()).collect();
    let network = Network::new(csp).into();
    Ok(Typed {
        text: text.to_owned(),
        statements,
        title,
        names,
        values,
        constraints,
        places,
        outlines,
        notes,
        network,
        vars,
    })
}

struct StatementReader<'a, 'd> {
    declared: &'d Declarations<'a>,
    meanings: Arc<[Meaning]>,
    csp: Csp,
    title: Option<String>,
    constraints: Vec<WrittenConstraint>,
    places: HashMap<Var, (Spot, Range<usize>)>,
    outlines: Vec<(Var, Vec<Spot>)>,
    corners: usize,
    queues: Vec<Tokens<'a>>,
    notes: Vec<String>,
}

impl<'a, 'd> StatementReader<'a, 'd> {
    fn new(declared: &'d Declarations<'a>) -> Self {
        let vars = Vars::listed(declared.names.len());
        let domains = PerVar::from_fn(vars, |var| declared.domain(var));
        let csp = Csp::new(Domain::full(declared.values.len()), domains, PerVar::filled(vars, None));
        Self {
            declared,
            meanings: declared.meanings().into(),
            csp,
            title: None,
            constraints: Vec::new(),
            places: HashMap::new(),
            outlines: Vec::new(),
            corners: 0,
            queues: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn statement(&mut self, tokens: Tokens<'a>) -> Parsed<()> {
        if !tokens.notation.is_current() && tokens.text() == "notation" && tokens.line() == OLD_NOTATION {
            return Ok(());
        }
        let after = tokens.ahead(1);
        // A variable may be called `at`, and then an operator follows it.
        let is_a_variable = self.declared.vars.contains_key(tokens.text());
        let takes_a_variable = |keyword| {
            tokens.is_keyword(keyword)
                && after.name().is_some_and(|name| !is_a_variable || self.declared.vars.contains_key(name))
        };
        if tokens.kind() == Some(TokenKind::Title) {
            let title = tokens.text()["title".len()..].trim_start_matches(':').trim();
            self.title = if title.is_empty() { None } else { Some(printable(title).chars().take(200).collect()) };
        } else if takes_a_variable("given") {
            self.given(after)?;
        } else if takes_a_variable("at") {
            self.at(after)?;
        } else if takes_a_variable("outline") {
            self.outline(after)?;
        } else if let Some(arcs) = queue::arcs_of(tokens, self.declared) {
            self.queues.push(arcs);
        } else if let Some(label) = tokens.name()
            && after.is(':')
        {
            self.labelled(label, tokens)?;
        } else {
            self.constraint(None, tokens)?;
        }
        Ok(())
    }

    fn labelled(&mut self, label: &str, tokens: Tokens<'a>) -> Parsed<()> {
        let body = tokens.ahead(2);
        if body.is('{') || body.ahead(1).is('…') {
            return Err(tokens.ahead(1).fail(format!("a colon makes a label: to declare, write {label} in …")));
        }
        if body.is_done() {
            return Err(body.expected("a constraint"));
        }
        self.constraint(Some(label), tokens.part(2..tokens.all.len()))
    }

    fn constraint(&mut self, label: Option<&str>, tokens: Tokens<'a>) -> Parsed<()> {
        if is_all_different(tokens) {
            return self.all_different(label, tokens);
        }
        let condition = expression::read(tokens, self.declared)?;
        // A chain such as A < B < C becomes one constraint for each comparison.
        if condition.comparators.len() > 1 {
            let starts = [0].into_iter().chain(condition.comparators.iter().map(|at| at + 1));
            for (start, end) in starts.zip(condition.comparators[1..].iter().copied().chain([tokens.all.len()])) {
                self.constraint(label, tokens.part(start..end))?;
            }
            return Ok(());
        }
        // On one pair, `and` makes one arc. Over more variables, a paper means a constraint for each clause.
        if !condition.conjunctions.is_empty() && condition.scope.len() > 2 && tokens.notation.is_current() {
            let clauses = tokens.between(&condition.conjunctions);
            self.note(
                tokens,
                &format!(
                    "is {} constraints, parted at each and: put brackets round the whole of it to make it one",
                    clauses.len()
                ),
            );
            return clauses.into_iter().try_for_each(|clause| self.constraint(label, clause));
        }
        self.add_condition(label, tokens, tokens.typeset(), condition)
    }

    fn all_different(&mut self, label: Option<&str>, tokens: Tokens<'a>) -> Parsed<()> {
        let members = match all_different::members(tokens, self.declared)? {
            Members::Variables(scope) => return self.add(label, tokens, tokens.typeset(), Rule::AllDifferent, scope),
            Members::Expressions(members) => members,
        };
        for (index, &left) in members.iter().enumerate() {
            for &right in &members[index + 1..] {
                self.declared.expand(left.all.len() + right.all.len(), left)?;
                let condition = expression::difference(left, right, self.declared)?;
                self.add_condition(label, left, format!("{} ≠ {}", left.typeset(), right.typeset()), condition)?;
            }
        }
        Ok(())
    }

    /// Only the first statement that deserves a note gets one.
    fn note(&mut self, statement: Tokens, remark: &str) {
        if self.notes.is_empty() {
            self.notes.push(format!("line {} {remark}", statement.fail("").line.unwrap_or_default()));
        }
    }

    fn add_condition(&mut self, label: Option<&str>, tokens: Tokens, text: String, condition: Condition) -> Parsed<()> {
        let Condition { expr, scope, compares_word_with_number, .. } = condition;
        if compares_word_with_number && !scope.iter().any(|&var| self.declared.has_words_and_numbers(var)) {
            self.note(tokens, "compares a word with a number, and every number comes before every word");
        }
        self.add(label, tokens, text, Rule::Formula(Formula { expr, meanings: self.meanings.clone() }.into()), scope)
    }

    fn add(&mut self, label: Option<&str>, tokens: Tokens, text: String, rule: Rule, scope: Vec<Var>) -> Parsed<()> {
        if self.constraints.len() == MAX_CONSTRAINTS {
            return Err(tokens.fail("a problem has at most 100,000 constraints"));
        }
        let difference = Expr::Chain(Expr::Var(0).into(), vec![(Comparator::NotEqual, Expr::Var(1))]);
        let is_difference = match &rule {
            Rule::Formula(formula) => formula.expr == difference,
            _ => scope.len() == 2,
        };
        self.constraints.push(WrittenConstraint { label: label.map(str::to_owned), text, is_difference });
        self.csp.add(rule, scope);
        Ok(())
    }

    fn given(&mut self, mut tokens: Tokens<'a>) -> Parsed<()> {
        self.one_given(&mut tokens)?;
        while tokens.eat(',') {
            self.one_given(&mut tokens)?;
        }
        tokens.finish()
    }

    fn one_given(&mut self, tokens: &mut Tokens<'a>) -> Parsed<()> {
        let at = *tokens;
        let var = self.declared.var(tokens)?;
        tokens.expect('=')?;
        let mention = SetReader { tokens, declared: self.declared }.mention()?;
        let declared = self.csp.declared[var];
        let Some(value) = self.declared.value(&mention.literal).filter(|&value| declared.contains(value)) else {
            let values = list(declared.into_iter().map(|value| &self.declared.values[value.index()]));
            return Err(mention.at.fail(format!(
                "{} is not a value of {}, which has {values}",
                mention.literal,
                at.text()
            )));
        };
        if self.csp.givens[var].replace(value).is_some_and(|earlier| earlier != value) {
            return Err(at.fail(format!("{} is given twice", at.text())));
        }
        Ok(())
    }

    fn at(&mut self, mut tokens: Tokens) -> Parsed<()> {
        let start = tokens;
        let var = self.declared.var(&mut tokens)?;
        let [spot] = spots(tokens)?[..] else {
            return Err(start.fail("at takes a variable and two numbers, as in at A 10 20"));
        };
        self.places.insert(var, (spot, tokens.span()));
        Ok(())
    }

    fn outline(&mut self, mut tokens: Tokens) -> Parsed<()> {
        let start = tokens;
        let var = self.declared.var(&mut tokens)?;
        let corners = spots(tokens)?;
        self.corners += corners.len();
        if corners.len() < 3 {
            return Err(start.fail("an outline has at least three corners, as in outline A 0 0 5 0 5 5"));
        }
        if self.corners > MOST_CORNERS {
            return Err(start.fail("the outlines have at most 50,000 corners between them"));
        }
        self.outlines.push((var, corners));
        Ok(())
    }

    /// Reads the `queue` statements. They come last, because one may name a label that is further down the text.
    fn read_queues(&mut self) -> Parsed<()> {
        if self.queues.is_empty() {
            return Ok(());
        }
        let reader = QueueReader::new(self.declared, &self.csp, &self.constraints);
        let arcs = self.queues.iter().map(|&arcs| reader.read(arcs)).collect::<Parsed<Vec<_>>>()?;
        self.csp.first_arcs.extend(arcs.into_iter().flatten());
        Ok(())
    }

    fn note_idle_variables(&mut self) {
        let mut is_idle = PerVar::filled(self.csp.vars, true);
        // A region with no constraint is an island, which is no mistake.
        let regions = self.outlines.iter().map(|(region, _)| region);
        for &var in self.csp.constraints().flat_map(|id| self.csp.scope(id)).chain(regions) {
            is_idle[var] = false;
        }
        let idle: Vec<&String> =
            is_idle.iter().filter(|&(_, &idle)| idle).map(|(var, _)| &self.declared.names[var.slot()]).collect();
        if !idle.is_empty() {
            self.notes.push(format!("{} {} in no constraint", list(&idle), if idle.len() == 1 { "is" } else { "are" }));
        }
    }
}

/// Pairs of numbers, with or without brackets and commas.
fn spots(mut tokens: Tokens) -> Parsed<Vec<Spot>> {
    let mut numbers = Vec::new();
    while !tokens.is_done() {
        if tokens.eat('(') || tokens.eat(')') || tokens.eat(',') {
            continue;
        }
        let sign = if tokens.eat('−') { -1.0 } else { 1.0 };
        let is_number = matches!(tokens.kind(), Some(TokenKind::Number | TokenKind::Decimal));
        let number = tokens.text().parse::<f32>().ok().filter(|&number| is_number && number <= FURTHEST);
        numbers.push(sign * number.ok_or_else(|| tokens.expected("a number of at most ten million"))?);
        tokens.at += 1;
    }
    match numbers.as_chunks() {
        (spots, []) => Ok(spots.to_vec()),
        _ => Err(tokens.expected("the second number of a pair")),
    }
}
