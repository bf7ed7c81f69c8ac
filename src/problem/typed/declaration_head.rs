//! Tells a statement that declares from one that constrains, by what stands before its set.

use super::dots;
use super::lexer::TokenKind;
use super::tokens::{Parsed, Tokens};

/// The part of a declaration that comes before its set.
pub struct DeclarationHead<'a> {
    /// Where the list of names starts.
    list: Tokens<'a>,
    /// The place of the token after that list.
    end: usize,
    pub set: Tokens<'a>,
}

impl<'a> DeclarationHead<'a> {
    /// Nothing, if the statement does not declare.
    pub fn of(statement: Tokens<'a>, is_variable: impl Fn(&str) -> bool) -> Option<Self> {
        if !statement.notation.is_current() {
            return Self::with_in(statement, is_variable);
        }
        if statement.is_keyword("queue") && !statement.ahead(1).is('∈') && !statement.ahead(1).is(',') {
            return None;
        }
        let has_label = statement.name().is_some() && statement.ahead(1).is(':') && statement.ahead(2).name().is_some();
        let body = if has_label { statement.part(2..statement.all.len()) } else { statement };
        Self::with_equals(body).or_else(|| Self::with_in(body, is_variable))
    }

    /// As in `A, B = {1, 2}`, `A: 1..3` and `dom(A) = {1, 2}`.
    pub fn with_equals(statement: Tokens<'a>) -> Option<Self> {
        let is_a_call =
            statement.ahead(1).is('(') && ["d", "dom", "domain"].iter().any(|name| statement.is_keyword(name));
        let list = statement.ahead(if is_a_call { 2 } else { 0 });
        list.name()?;
        let end = list.end_of_names();
        let mut set = Tokens { at: end, ..list };
        if is_a_call && !set.eat(')') || !(set.eat('=') || set.eat(':') || is_a_call && set.eat('∈')) {
            return None;
        }
        let first = set.ahead(usize::from(set.is('−')));
        let is_a_range = first.kind() == Some(TokenKind::Number) && first.ahead(1).is('…');
        if set.is('{') || set.is('[') || is_a_range { Some(Self { list, end, set }) } else { None }
    }

    fn with_in(statement: Tokens<'a>, is_variable: impl Fn(&str) -> bool) -> Option<Self> {
        let at = |index| statement.ahead(index);
        let is_current = statement.notation.is_current();
        let is_in_the_list =
            |&index: &usize| at(index).name().is_some() || at(index).is(',') || is_current && at(index).is('…');
        let length = (0..).take_while(is_in_the_list).count();
        let candidates = (1..=length).filter(|&index| at(index).is('∈') && !at(index - 1).is(','));
        // `IN` can also be a name, as for Indiana on a map, both in the list of variables and in the set.
        let before_a_set =
            candidates.clone().next_back().filter(|&index| index + 1 >= length && !at(index + 1).is_done());
        let lower_case = candidates.clone().find(|&index| at(index).text() == "in");
        let separator = before_a_set.or(lower_case).or(candidates.clone().next())?;
        let is_new = statement.name().is_some_and(|name| !is_variable(name));
        let is_negated = at(separator - 1).is('¬') || statement.is('¬') && separator > 1 && !at(1).is(',');
        let is_a_list = (at(1).is(',') || at(1).is('…')) && separator > 1;
        let is_logic = is_current
            && separator > 1
            && !is_a_list
            && (statement.is_keyword("if") || (1..separator).any(|index| at(index).text() == "or"));
        if !(is_new || is_a_list) || statement.name().is_none() || is_negated || is_logic {
            return None;
        }
        let has_a_verb = is_current
            && separator > 1
            && ["is", "are"].contains(&at(separator - 1).text())
            && !at(separator - 2).is(',');
        Some(Self { list: statement, end: separator - usize::from(has_a_verb), set: at(separator + 1) })
    }

    /// The names in a statement such as `Variables: A, B` or `Variables = {A, B}`, with no set yet.
    pub fn of_roster(statement: Tokens<'a>) -> Option<Self> {
        let mut list = after_caption(statement, &["variables", "vars"])?;
        let has_braces = list.eat('{');
        let end = list.end_of_names();
        let is_all = end + usize::from(has_braces) == list.all.len() && !list.each().any(|at| at.text() == "in");
        if is_all && list.name().is_some() { Some(Self { list, end, set: list }) } else { None }
    }

    /// These names with the set of a statement such as `Domain: {1, 2}`, if it is one.
    pub fn with_domain(&self, statement: Tokens<'a>) -> Option<Self> {
        let set = after_caption(statement, &["domain", "domains", "values"])?;
        let has_names_of_its_own = set.outside_brackets().any(|at| at.is('∈') || at.is('=') || at.is(':'));
        if has_names_of_its_own { None } else { Some(Self { set, ..*self }) }
    }

    /// The name, if there is only one.
    pub fn only_name(&self) -> Option<&'a str> {
        if self.end == self.list.at + 1 { self.list.name() } else { None }
    }

    /// Each name, and where it stands.
    pub fn names(&self) -> Parsed<Vec<(String, Tokens<'a>)>> {
        let listed = || self.list.each().take(self.end - self.list.at);
        let is_a_name =
            |at: Tokens| at.at < self.end && at.name().is_some() && !dots::joins_the_last_name(at, self.end);
        if self.list.notation.is_current()
            && listed().any(|at| at.is(','))
            && let Some(at) = listed().find(|&at| is_a_name(at) && is_a_name(at.ahead(1)))
        {
            let joined = format!("{}_{}", at.text(), at.ahead(1).text());
            return Err(at.fail(format!("a name has no space: write {joined}, or put a comma between two names")));
        }
        let mut list = self.list;
        dots::names(&mut list, self.end)
    }
}

/// What follows one of these words and a colon or an equals sign.
fn after_caption<'a>(statement: Tokens<'a>, captions: &[&str]) -> Option<Tokens<'a>> {
    let has_caption = captions.iter().any(|caption| statement.is_keyword(caption));
    let has_sign = statement.ahead(1).is(':') || statement.ahead(1).is('=');
    if has_caption && has_sign && statement.notation.is_current() { Some(statement.ahead(2)) } else { None }
}
