//! Sheets and keys as LaTeX.

use super::tex_table::table;
use super::{PALETTE, Paper, draw_picture, draw_tree, legend, picture_side, tied};
use crate::export::latex::{self, text};
use crate::figure::{Area, Scene};
use crate::words::join;
use crate::worksheet::{Exercise, PrintedTable};

pub fn file(body: &str, paper: Paper, is_fragment: bool) -> String {
    if is_fragment {
        return format!("% The preamble needs \\usepackage{{tikz,array}}.\n{}", latex::with_own_letters(body));
    }
    let paper = if paper == Paper::A4 { "a4paper" } else { "letterpaper" };
    format!(
        "\\documentclass[10pt]{{article}}\n\\usepackage[{paper},margin=15mm]{{geometry}}\n\
         \\usepackage{{tikz,array,longtable}}\n{}\
         \\pagestyle{{empty}}\n\\begin{{document}}\n{body}\\end{{document}}\n",
        latex::fonts(body)
    )
}

/// What stands before the first key: the seed of the set, and a page with a line for each sheet.
pub fn start_key(seed: Option<&str>, summary: Option<&PrintedTable>, is_fragment: bool) -> String {
    let seed = seed.map(|seed| format!("\\noindent {}\n\n\\medskip\n", text(seed)));
    let summary = summary.map(|summary| {
        format!("\\noindent\\textbf{{\\large Key: summary}}\n\n{}\\newpage\n", table(summary, true, is_fragment))
    });
    seed.unwrap_or_default() + &summary.unwrap_or_default()
}

/// A fragment leaves its heading to the exam that it goes in.
pub fn exercise(exercise: &Exercise, is_key: bool, is_fragment: bool) -> String {
    let title = text(&exercise.title_of_key());
    let mut parts = vec![match (is_fragment, is_key) {
        (true, _) => format!("% {title}"),
        (_, true) => format!("\\noindent\\textbf{{\\large Key: {title}}}"),
        _ => format!("\\noindent\\textbf{{\\large {title}}}\\hfill Name \\rule{{55mm}}{{0.4pt}}"),
    }];
    parts.push(if is_key {
        format!("{{\\raggedright\\noindent {}\\par}}", text(&tied(&exercise.summary)))
    } else {
        picture_and_rules(exercise, is_fragment)
    });
    if is_key && let Some(step) = exercise.tree {
        let mut scene = Scene::new(PALETTE);
        draw_tree(&mut scene, Area::new(0.0, 0.0, 340.0, 330.0), exercise, step);
        parts.push(format!("\\noindent{}", fitted(&scene)));
    }
    if is_key && let Some(legend) = legend(exercise) {
        parts.push(format!("{{\\raggedright\\noindent\\footnotesize {legend}\\par}}"));
    }
    parts.push(if is_key || exercise.tree.is_none() {
        table(&exercise.grid(), is_key, is_fragment)
    } else {
        "\\noindent\\framebox[\\linewidth]{\\rule{0pt}{95mm}}".to_owned()
    });
    let total = |(question, answer): &(String, String)| {
        let answer = if is_key { format!("\\textbf{{{}}}", text(answer)) } else { "\\rule{20mm}{0.4pt}".to_owned() };
        format!("\\mbox{{{} {answer}}}", text(question))
    };
    parts.push(format!("{{\\raggedright\\noindent {}\\par}}", join(exercise.totals().iter().map(total), "\\qquad\n")));
    join(parts, "\n\n\\smallskip\n") + "\n\n\\bigskip\n"
}

/// Sets the picture beside the rules. A fragment has it under them, because an exam's lines may be too short for both.
fn picture_and_rules(exercise: &Exercise, is_fragment: bool) -> String {
    let mut scene = Scene::new(PALETTE);
    let side = picture_side(exercise) * 0.85;
    draw_picture(&mut scene, Area::new(0.0, 0.0, side, side), exercise);
    let rules =
        exercise.rules.iter().map(|(heading, rule)| format!("\\textbf{{{}.}} {}", text(heading), text(&tied(rule))));
    if is_fragment {
        let rules = join(rules, "\n\n\\noindent");
        let picture = fitted(&scene);
        return format!("{{\\raggedright\\noindent{rules}\\par}}\n\\begin{{center}}\n{picture}\n\\end{{center}}");
    }
    format!(
        "\\noindent\\begin{{minipage}}[t]{{{side:.0}pt}}\\vspace{{0pt}}\n{}\n\\end{{minipage}}\\hfill\n\
         \\begin{{minipage}}[t]{{\\dimexpr\\linewidth-{:.0}pt}}\\vspace{{0pt}}\\small\\raggedright\n{}\n\\end{{minipage}}",
        latex::picture(&scene),
        side + 14.0,
        join(rules, "\n\n")
    )
}

/// A picture that shrinks if the line is too short for it.
fn fitted(scene: &Scene) -> String {
    let width = "\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi";
    format!("\\resizebox{{{width}}}{{!}}{{%\n{}}}", latex::picture(scene))
}
