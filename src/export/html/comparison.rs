//! The frames of a comparison: two runs, their whole trees, or a plot of many.

use super::markup::{card, cells, element, row, sentence, table, text_element};
use super::{Body, Frame, Pictures, run};
use crate::compare::pair::{Pair, PairPicture, Tie};
use crate::export::{PictureOptions, slides};
use crate::figure::pair::{count_columns, explanation, ratio_label, side, so_far, summary};
use crate::figure::plots::{Plot, PlotKind};
use crate::figure::slide::pair::SideContents;
use crate::figure::whole_trees::{self, Remark, RunHalf};
use crate::figure::{Diagram, Drawing};
use crate::replay::Stride;
use crate::words::{count, join, number};

/// The classes that colour the two runs' names.
const SIDES: [&str; 2] = ["first", "second"];

/// The two runs where they stand. `progress` counts in the unit that aligns them.
pub fn pair_frame(pictures: &mut Pictures, pair: &Pair, progress: u64, options: PictureOptions) -> Frame {
    let unit = if pair.tie == Tie::ByEvent { "step" } else { "node" };
    Frame {
        address: format!("{unit}-{progress}"),
        entry: Some(format!("{unit} {}", number(progress))),
        heading: slides::heading_of_pair(pair),
        styled_title: None,
        body: pair_body(pictures, pair, options.stride, slides::side_contents(options)),
    }
}

pub fn pair_body(pictures: &mut Pictures, pair: &Pair, stride: Stride, contents: SideContents) -> Body {
    if pair.picture == PairPicture::WholeTrees {
        return whole_trees_body(pictures, pair, stride);
    }
    let names = pair.plain_names();
    let verdict = text_element("p", "", &summary(pair, &names))
        + &text_element("p", "detail", &explanation(pair).unwrap_or_default());
    let mut markup = element("div", "sentence", &verdict);
    for (index, name) in names.iter().enumerate() {
        let trace = &pair.runs[index].trace;
        let moment = pair.runs[index].moment();
        let (look, said) = side(pair, index, stride);
        let mut figures = String::new();
        let has_tree = contents.tree && !trace.is_local() && moment.after.counts.nodes > 0;
        if contents.board.is_some() || !has_tree {
            figures += &run::diagram(pictures, &trace.problem, &look, contents.board.unwrap_or_default());
        }
        if has_tree {
            figures += &run::tree(pictures, trace, &moment);
        }
        let mut inside =
            text_element("p", "muted", &so_far(moment.after.counts)) + &element("div", "figures", &figures);
        if contents.sentence {
            inside += &sentence(&said);
        }
        markup += &card(SIDES[index], name, &inside);
    }
    if !pair.hides_verdict() {
        markup += &card("totals", "", &totals(pair, &names));
    }
    Body { layout: "pair", markup }
}

fn totals(pair: &Pair, names: &[String; 2]) -> String {
    let columns = count_columns(pair);
    let ratio = ratio_label(pair, names.each_ref().map(String::as_str));
    let titles = [&names[0], &names[1], &ratio];
    let rows =
        (1..).zip(titles).map(|(index, title)| row("", title, &cells(columns.iter().map(|column| &column[index]))));
    let headings = std::iter::once("whole run").chain(columns.iter().map(|column| column[0].as_str()));
    table("centred", "Counts of both whole runs", headings, &join(rows, ""))
}

fn whole_trees_body(pictures: &mut Pictures, pair: &Pair, stride: Stride) -> Body {
    let names = pair.plain_names();
    let verdict = explanation(pair).unwrap_or_else(|| summary(pair, &names));
    let mut markup = element("div", "sentence", &text_element("p", "", &verdict));
    for (index, name) in names.iter().enumerate() {
        let half = RunHalf { pair, index, stride, size: 15.0 };
        let problem = &pair.runs[index].trace.problem;
        let (look, said) = side(pair, index, stride);
        let mut figures = String::new();
        if !Diagram::is_large(problem) {
            figures += &element("div", "small", &run::diagram(pictures, problem, &look, Drawing::Usual));
        }
        match &pair.analyses[index].tree {
            Ok(_) => {
                let description = whole_tree_description(&half, name);
                // One picture cannot be read at both widths, so the style sheet shows one of two.
                for (class, size) in [("wide", [800.0, 165.0]), ("narrow", [330.0, 190.0])] {
                    let picture = pictures.figure(size, &description, |scene, area| half.draw_tree_alone(scene, area));
                    figures += &element("div", class, &picture);
                }
            }
            Err(no_tree) => figures += &text_element("p", "muted", &no_tree.to_string()),
        }
        let remark = Remark::on(pair, index, &said);
        let inside = text_element("p", "", &half.figures())
            + &element("div", "figures", &figures)
            + &text_element("p", if remark.is_repeat { "remark loss" } else { "remark" }, &remark.text);
        markup += &card(SIDES[index], name, &inside);
    }
    let mut legend = String::new();
    for (mark, text) in whole_trees::legend(pair) {
        let icon =
            pictures.draw([24.0, 16.0], "", |scene, area| whole_trees::draw_mark(scene, mark, area.centre(), 5.4));
        legend += &format!("<li>{icon}{text}</li>");
    }
    Body { layout: "trees", markup: markup + &element("ul", "legend", &legend) }
}

fn whole_tree_description(half: &RunHalf, name: &str) -> String {
    let mut description = format!("The whole tree of {name}, to the same scale as the other: {}.", half.figures());
    if let Some(tree) = half.pair.analyses[half.index].size().and_then(|size| size.known()) {
        description +=
            &format!(" Nodes at each depth: {}.", join(tree.by_depth.iter().map(|&nodes| number(nodes)), "; "));
    }
    description
}

/// `prose` is markup that stands beside the plot.
pub fn plot_body(pictures: &mut Pictures, plot: &Plot, kind: PlotKind, prose: &str) -> Body {
    let [score, ratio] = plot.sentences();
    let [first, second] = plot.columns.map(|column| plot.names[column].as_str());
    let unit = plot.measure.unit();
    let runs = count(plot.rows.len(), "problem");
    let shown = match kind {
        PlotKind::Scatter => {
            format!("A dot for each of {runs}, with {unit} under {first} across and under {second} up")
        }
        PlotKind::BySize => format!("The {unit} of {first} and of {second} on {runs}, by size"),
        PlotKind::ByDepth => format!("The nodes at each depth of the whole trees of {first} and of {second}"),
        PlotKind::Spread => format!("The {unit} of {first} and of {second} on variations of one problem"),
    };
    let description = format!("{shown}, on a logarithmic scale. {score} {ratio}");
    let picture = pictures.figure([430.0, 430.0], &description, |scene, area| _ = plot.draw(scene, area, kind));
    let words = text_element("p", "", &score) + &text_element("p", "detail", &ratio);
    let markup = element("div", "sentence", &words) + &card("stage", "", &picture) + &element("div", "cards", prose);
    Body { layout: "run", markup }
}
