//! The statements that declare, which are read first: they settle the variables and the order of the values.

use super::declaration_head::DeclarationHead;
use super::lexer::TokenKind;
use super::order::WordOrder;
use super::sets::{Mention, SetItem, SetReader};
use super::tokens::{Parsed, Tokens};
use super::{Literal, unknown};
use crate::csp::{Domain, MAX_VALUES, MAX_VARS, Meaning, Term, Value, Var};
use std::cell::Cell;
use std::collections::{HashMap, HashSet};

/// How many tokens all the named sets, dots and other short forms of a text may stand for.
const MOST_EXPANDED: usize = 4_000_000;
/// How many words of a value with spaces are looked for outside quotes.
const LONGEST_PHRASE: usize = 8;

#[derive(Default)]
pub struct Declarations<'a> {
    pub names: Vec<String>,
    pub vars: HashMap<String, Var>,
    /// All the values of the problem: numbers ascending, and then words in their order.
    pub values: Vec<Literal>,
    /// Where the definition of each named set starts.
    pub named_sets: HashMap<&'a str, Tokens<'a>>,
    /// Each variable's values, as its set lists them.
    sets: Vec<Vec<Literal>>,
    domains: Vec<Domain>,
    /// The words that stand with no quotes, and so cannot also name a variable.
    bare_words: Vec<String>,
    /// Where in the text each value is first mentioned.
    first_mentions: HashMap<Literal, usize>,
    /// The parts of each value that is a tuple.
    tuples: HashMap<Literal, Vec<Literal>>,
    /// The words in tuples, which need not be values themselves.
    parts: HashMap<Literal, usize>,
    /// For each word, the others that the sets put before or after it.
    ordered_with: Vec<Domain>,
    /// The sets with no comma, each with its items as one phrase.
    spaced_sets: Vec<(Literal, Tokens<'a>)>,
    expanded: Cell<usize>,
}

impl<'a> Declarations<'a> {
    /// Reads the statements that declare, and gives back the others.
    pub fn read(statements: &[Tokens<'a>]) -> Parsed<(Self, Vec<Tokens<'a>>)> {
        let mut declared = Self::default();
        let mut rest = Vec::new();
        let mut rosters = Vec::new();
        let mut others = declared.take_named_sets(statements)?.into_iter().peekable();
        while let Some(statement) = others.next() {
            if let Some(roster) = DeclarationHead::of_roster(statement) {
                match others.peek().and_then(|&next| roster.with_domain(next)) {
                    Some(heading) => {
                        declared.take(&heading)?;
                        others.next();
                    }
                    None => rosters.push(roster),
                }
            } else if let Some(heading) = DeclarationHead::of(statement, |name| declared.vars.contains_key(name)) {
                declared.take(&heading)?;
            } else {
                rest.push(statement);
            }
        }
        rosters.iter().try_for_each(|roster| declared.check_roster(roster))?;
        if let Some((phrase, at)) = declared.spaced_sets.iter().find(|(phrase, _)| declared.values.contains(phrase)) {
            return Err(at.fail(format!("this may be one value or several: write \"{phrase}\", or put commas between")));
        }
        declared.order_values(statements.first().is_some_and(|first| first.notation.is_current()));
        Ok((declared, rest))
    }

    /// `Days = {Mon, Tue}` names a set if `Days` stands after `in` anywhere. Gives back the other statements.
    fn take_named_sets(&mut self, statements: &[Tokens<'a>]) -> Parsed<Vec<Tokens<'a>>> {
        let all_tokens = statements.iter().flat_map(|statement| statement.each());
        let used: HashSet<&str> =
            all_tokens.filter(|at| at.is('∈') || at.is('∉')).filter_map(|at| at.ahead(1).name()).collect();
        let mut rest = Vec::new();
        for &statement in statements {
            if let Some(heading) = DeclarationHead::of(statement, |_| true)
                && statement.notation.is_current()
                && !heading.set.behind().is('∈')
                && let Some(name) = heading.only_name().filter(|name| used.contains(name))
            {
                if self.named_sets.insert(name, heading.set).is_some() {
                    return Err(statement.fail(format!("{name} is declared twice")));
                }
            } else {
                rest.push(statement);
            }
        }
        Ok(rest)
    }

    /// A list of the variables with no domain after it says nothing new, if they are declared in its order.
    fn check_roster(&self, roster: &DeclarationHead) -> Parsed<()> {
        let mut last_slot = None;
        for (name, at) in roster.names()? {
            self.expand(1, at)?;
            let var = self.vars.get(&name);
            let var = var.ok_or_else(|| at.fail(format!("{name} has no values: add a line such as {name} in 1..3")))?;
            if last_slot >= Some(var.slot()) {
                return Err(
                    at.fail("the variables get their values in another order: use one order, or delete this list")
                );
            }
            last_slot = Some(var.slot());
        }
        Ok(())
    }

    fn take(&mut self, heading: &DeclarationHead<'a>) -> Parsed<()> {
        if let Some(name) = heading.only_name()
            && let Some((factor, variable)) = self.product(name)
        {
            let cause =
                format!("{name} may be a product: write {factor} * {variable}, or declare it before {variable}");
            return Err(heading.set.behind().behind().fail(cause));
        }
        for (name, at) in heading.names()? {
            self.declare(&name).map_err(|cause| at.fail(cause))?;
        }
        let mut tokens = heading.set;
        let items = SetReader { tokens: &mut tokens, declared: self }.items(true)?;
        tokens.finish()?;
        if tokens.notation.is_current() && items.len() > 1 && !heading.set.each().any(|at| at.is(',')) {
            let words = heading.set.each().filter(|at| at.is_word_or_number()).map(Tokens::text);
            self.spaced_sets.push((Literal::Word(crate::words::join(words, " ")), heading.set));
        }
        let mut set = Vec::new();
        for item in items {
            self.add(item, &mut set)?;
        }
        self.sets.resize(self.names.len(), set);
        Ok(())
    }

    fn declare(&mut self, name: &str) -> Result<(), String> {
        if self.vars.contains_key(name) || self.named_sets.contains_key(name) {
            return Err(format!("{name} is declared twice"));
        }
        if self.bare_words.iter().any(|word| word == name) {
            return Err(format!("{name} is a value already, so it cannot be a variable too"));
        }
        if self.names.len() == MAX_VARS {
            return Err("a problem has at most 1,024 variables".to_owned());
        }
        self.vars.insert(name.to_owned(), Var::from_slot(self.names.len()));
        self.names.push(name.to_owned());
        Ok(())
    }

    fn add(&mut self, item: SetItem, set: &mut Vec<Literal>) -> Parsed<()> {
        let (literals, at): (Vec<Literal>, _) = match item {
            SetItem::One(mention) => {
                self.note_word(&mention)?;
                (vec![mention.literal], mention.at)
            }
            SetItem::Range(range, stride, at) => {
                let stride = usize::try_from(stride).unwrap_or(usize::MAX);
                (range.step_by(stride).take(MAX_VALUES + 1).map(Literal::Number).collect(), at)
            }
        };
        for literal in literals {
            if !self.values.contains(&literal) {
                self.values.push(literal.clone());
            }
            if self.values.len() > MAX_VALUES {
                return Err(at.fail(format!(
                    "a problem has at most {MAX_VALUES} different values, as a domain is one machine word"
                )));
            }
            let first = self.first_mentions.entry(literal.clone()).or_insert(usize::MAX);
            *first = at.offset().min(*first);
            if !set.contains(&literal) {
                set.push(literal);
            }
        }
        Ok(())
    }

    fn note_word(&mut self, Mention { literal, parts, at }: &Mention) -> Parsed<()> {
        let Literal::Word(word) = literal else { return Ok(()) };
        if !parts.is_empty() {
            self.tuples.insert(literal.clone(), parts.clone());
            for part in parts {
                let next = self.parts.len();
                self.parts.entry(part.clone()).or_insert(next);
            }
        } else if at.kind() != Some(TokenKind::Quoted) {
            if self.vars.contains_key(word) {
                return Err(at.fail(format!(
                    "{word} is a variable already, so it cannot be a value too: write the value as \"{word}\", and quote any like it"
                )));
            }
            if !self.bare_words.contains(word) {
                self.bare_words.push(word.clone());
            }
        }
        Ok(())
    }

    fn order_values(&mut self, follows_the_sets: bool) {
        let mut words: Vec<Literal> = self.values.extract_if(.., |value| matches!(value, Literal::Word(_))).collect();
        words.sort_by_key(|word| self.first_mentions[word]);
        let order = WordOrder::new(words, if follows_the_sets { &self.sets } else { &[] });
        self.values.sort_by_key(Literal::number);
        self.values.extend(order.sorted());
        // Where sets contradict each other, the order of the values may go against a set. Such a pair is not settled.
        let is_settled =
            |a: usize, b: usize| a == b || order.puts_before(&self.values[a.min(b)], &self.values[a.max(b)]);
        let places = 0..self.values.len();
        let settled_with = |a| places.clone().filter(|&b| is_settled(a, b)).map(Value::from_index).collect();
        self.ordered_with = places.clone().map(settled_with).collect();
        self.domains = self.sets.iter().map(|set| set.iter().filter_map(|item| self.value(item)).collect()).collect();
    }

    /// Counts the tokens that a short form stands for, so that a small text cannot ask for endless work.
    pub fn expand(&self, tokens: usize, at: Tokens) -> Parsed<()> {
        self.expanded.set(self.expanded.get().saturating_add(tokens));
        if self.expanded.get() > MOST_EXPANDED {
            return Err(at.fail("written out in full, this problem is too long"));
        }
        Ok(())
    }

    /// A word from each domain, of which the sets do not say which comes first.
    pub fn unordered_pair(&self, left: Domain, right: Domain) -> Option<[&Literal; 2]> {
        left.into_iter().find_map(|a| {
            let b = right.into_iter().find(|&b| !self.ordered_with[a.index()].contains(b))?;
            Some([&self.values[a.index()], &self.values[b.index()]])
        })
    }

    pub fn value(&self, literal: &Literal) -> Option<Value> {
        self.values.iter().position(|value| value == literal).map(Value::from_index)
    }

    /// What a value, a number or a part of a tuple comes to in an expression.
    pub fn term(&self, literal: &Literal) -> Option<Term> {
        match literal {
            Literal::Number(number) => Some(Term::Number(*number)),
            Literal::Word(_) => {
                self.value(literal).map(Term::Word).or(self.parts.get(literal).copied().map(Term::Part))
            }
        }
    }

    /// The value of several words, such as New York, that starts here, and how many tokens it has.
    pub fn phrase(&self, at: Tokens) -> Option<(Literal, usize)> {
        if !at.notation.is_current() || self.bare_words.iter().all(|word| !word.contains(' ')) {
            return None;
        }
        let words: Vec<&str> =
            at.each().take(LONGEST_PHRASE).take_while(|at| at.is_word_or_number()).map(Tokens::text).collect();
        let mut phrases = (2..=words.len()).rev().map(|length| (Literal::Word(words[..length].join(" ")), length));
        phrases.find(|(phrase, _)| self.values.contains(phrase))
    }

    /// The number and the variable, if the name is a product such as `2c`.
    pub fn product<'n>(&self, name: &'n str) -> Option<(i64, &'n str)> {
        let variable = name.trim_start_matches(|c: char| c.is_ascii_digit());
        let factor = name[..name.len() - variable.len()].parse().ok()?;
        if self.vars.contains_key(variable) { Some((factor, variable)) } else { None }
    }

    pub fn domain(&self, var: Var) -> Domain {
        self.domains[var.slot()]
    }

    pub fn literals(&self, values: Domain) -> impl Iterator<Item = &Literal> {
        values.into_iter().map(|value| &self.values[value.index()])
    }

    pub fn words_among(&self, values: Domain) -> Domain {
        values.into_iter().filter(|value| self.values[value.index()].number().is_none()).collect()
    }

    pub fn has_tuples(&self) -> bool {
        !self.tuples.is_empty()
    }

    pub fn parts_of(&self, tuple: &Literal) -> Option<&[Literal]> {
        self.tuples.get(tuple).map(Vec::as_slice)
    }

    pub fn has_words_and_numbers(&self, var: Var) -> bool {
        let words = self.words_among(self.domain(var));
        !words.is_empty() && words != self.domain(var)
    }

    pub fn meanings(&self) -> Vec<Meaning> {
        let meaning = |literal: &Literal| match (literal, self.parts_of(literal)) {
            (_, Some(parts)) => Meaning::Tuple(parts.iter().filter_map(|part| self.term(part)).collect()),
            (Literal::Number(number), _) => Meaning::Number(*number),
            (Literal::Word(word), _) => Meaning::Word(word.chars().collect()),
        };
        self.values.iter().map(meaning).collect()
    }

    pub fn words(&self) -> impl Iterator<Item = String> {
        self.values.iter().filter(|value| matches!(value, Literal::Word(_))).map(Literal::to_string)
    }

    pub fn var_named(&self, name: &str, at: Tokens) -> Parsed<Var> {
        self.vars.get(name).copied().ok_or_else(|| at.fail(unknown(name, "variable", self.names.iter().cloned())))
    }

    /// Takes the name of a variable.
    pub fn var(&self, tokens: &mut Tokens) -> Parsed<Var> {
        let var = self.var_named(tokens.name().ok_or_else(|| tokens.expected("a variable"))?, *tokens)?;
        tokens.at += 1;
        Ok(var)
    }
}
