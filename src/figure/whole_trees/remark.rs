//! The sentence under a whole tree.

use crate::compare::batch::Amount;
use crate::compare::pair::Pair;
use crate::compare::whole_tree::WholeTree;
use crate::replay::Sentence;
use crate::trace::VarOrder;
use crate::words::{count, number};

pub struct Remark {
    pub text: String,
    pub is_repeat: bool,
}

impl Remark {
    /// Within a run, the sentence is about the `step`. At the start or end of both runs, it says how to read the
    /// picture.
    pub fn on(pair: &Pair, side: usize, step: &Sentence) -> Self {
        if let Some(text) = pair.repeat_sentence(side) {
            return Self { text, is_repeat: true };
        }
        let is_at_an_end = pair.steps() == [0, 0] || pair.runs.iter().all(|run| run.is_at_end());
        let text = if pair.is_past_the_run(side) {
            format!("Had the run gone on: {}", step.text())
        } else if is_at_an_end {
            latest_shuffle(pair, side).or_else(|| narrowing(pair, side)).unwrap_or_else(|| definition(pair, side))
        } else {
            step.text()
        };
        Self { text, is_repeat: false }
    }
}

fn whole_tree(pair: &Pair, side: usize) -> Option<&WholeTree> {
    pair.analyses[side].size()?.known()
}

fn latest_shuffle(pair: &Pair, side: usize) -> Option<String> {
    let analysis = pair.analyses[side].tree.as_ref().ok()?;
    let shown = pair.shuffles.min(analysis.shuffles.len());
    let nodes = analysis.shuffles[..shown].last()?;
    let tree = match whole_tree(pair, side) {
        Some(&WholeTree { nodes, average: Some(average), .. }) => {
            let average = Amount { value: average, at_least: false };
            format!(" The average is {average}, and the whole tree is still {}.", number(nodes))
        }
        Some(_) => " Here a shuffle changes the whole tree too.".to_owned(),
        None => String::new(),
    };
    Some(format!("Shuffle {shown} took {nodes} nodes.{tree}"))
}

/// For the side with the smaller tree, names the depth at which it saves the most.
fn narrowing(pair: &Pair, side: usize) -> Option<String> {
    if pair.judgement()?.merit.better() != Some(side) {
        return None;
    }
    let own = &whole_tree(pair, side)?.by_depth;
    let other = &whole_tree(pair, 1 - side)?.by_depth;
    let own_at = |level: usize| own.get(level).copied().unwrap_or(0);
    let level = (0..other.len()).rev().max_by_key(|&level| other[level].saturating_sub(own_at(level)))?;
    let figures = format!("{} at depth {}, against {}.", count(own_at(level), "node"), level + 1, number(other[level]));
    let [strategy, rival] = [side, 1 - side].map(|side| pair.runs[side].trace.strategy());
    let is_mrv_against_naive = strategy?.order() == Some(VarOrder::Mrv)
        && rival?.with_order(VarOrder::Mrv) == strategy?
        && rival?.order() == Some(VarOrder::Naive);
    if is_mrv_against_naive {
        Some(format!("Taking the smallest domain first means fewer branches: {figures}"))
    } else {
        Some(format!("It has {figures}"))
    }
}

/// The picture needs two terms explained, and each run's sentence explains one of them.
fn definition(pair: &Pair, side: usize) -> String {
    let defines_whole_tree = side == 0 || narrowing(pair, 0).is_some();
    if defines_whole_tree {
        "A whole tree is every node that the search would try if it never stopped.".to_owned()
    } else if whole_tree(pair, side).is_some_and(|tree| tree.average.is_some()) {
        "The average is over every order in which the values could be tried.".to_owned()
    } else {
        String::new()
    }
}
