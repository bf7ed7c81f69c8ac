//! Sheets and keys as LaTeX.

use super::{PALETTE, Paper, draw_picture, draw_tree, grid, legend, picture_side, tied};
use crate::figure::export::latex::{self, text};
use crate::figure::{Area, Scene};
use crate::study::exercise::{Exercise, Field, Grid};
use crate::words::join;

const PACKAGES: &str = "\\usepackage{tikz,array,longtable}";

pub fn file(body: &str, paper: Paper, is_fragment: bool) -> String {
    if is_fragment {
        return format!("% The preamble needs {PACKAGES}.\n{body}");
    }
    let paper = if paper == Paper::A4 { "a4paper" } else { "letterpaper" };
    format!(
        "\\documentclass[10pt]{{article}}\n\\usepackage[{paper},margin=15mm]{{geometry}}\n{PACKAGES}\n{}\
         \\pagestyle{{empty}}\n\\begin{{document}}\n{body}\\end{{document}}\n",
        latex::fonts(body)
    )
}

pub fn summary(summary: &Grid) -> String {
    format!("\\noindent\\textbf{{\\large Key: summary}}\n{}\\newpage\n", table(summary, true))
}

/// A fragment leaves its heading to the exam that it goes in.
pub fn exercise(exercise: &Exercise, is_key: bool, is_fragment: bool) -> String {
    let title = text(&exercise.title);
    let mut parts = vec![match (is_fragment, is_key) {
        (true, _) => format!("% {title}"),
        (_, true) => format!("\\noindent\\textbf{{\\large Key: {title}}}"),
        _ => format!("\\noindent\\textbf{{\\large {title}}}\\hfill Name \\rule{{55mm}}{{0.4pt}}"),
    }];
    parts.push(if is_key {
        format!("\\noindent {}", text(&tied(&exercise.summary)))
    } else {
        picture_and_rules(exercise, is_fragment)
    });
    if is_key && let Some(step) = exercise.tree {
        let mut scene = Scene::new(PALETTE);
        draw_tree(&mut scene, Area::new(0.0, 0.0, 340.0, 330.0), exercise, step);
        parts.push(format!("\\noindent{}", latex::picture(&scene)));
    }
    if is_key && let Some(legend) = legend(exercise) {
        parts.push(format!("\\noindent{{\\footnotesize {legend}}}"));
    }
    parts.push(if is_key || exercise.tree.is_none() {
        table(&exercise.grid, is_key)
    } else {
        "\\noindent\\framebox[\\linewidth]{\\rule{0pt}{95mm}}".to_owned()
    });
    let total = |(question, answer): &(String, String)| {
        let answer = if is_key { format!("\\textbf{{{}}}", text(answer)) } else { "\\rule{20mm}{0.4pt}".to_owned() };
        format!("\\mbox{{{}{} {answer}}}", text(question), if question.ends_with('?') { "" } else { ":" })
    };
    parts.push(format!("{{\\raggedright\\noindent {}\\par}}", join(exercise.totals.iter().map(total), "\\qquad\n")));
    join(parts, "\n\n\\smallskip\n") + "\n\n\\bigskip\n"
}

/// An exam's own lines may be too short for the two to stand side by side.
fn picture_and_rules(exercise: &Exercise, is_fragment: bool) -> String {
    let (mut scene, side) = (Scene::new(PALETTE), picture_side(exercise) * 0.85);
    draw_picture(&mut scene, Area::new(0.0, 0.0, side, side), exercise);
    let rules =
        exercise.rules.iter().map(|(heading, rule)| format!("\\textbf{{{}.}} {}", text(heading), text(&tied(rule))));
    if is_fragment {
        let (rules, picture) = (join(rules, "\n\n\\noindent"), latex::picture(&scene));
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

fn field(field: &Field, is_key: bool) -> String {
    match field {
        Field::Printed(words) => text(words),
        Field::Answer { .. } if !is_key => String::new(),
        Field::Answer { text: words, .. } if words.is_empty() => String::new(),
        Field::Answer { text: words, is_asked: true } => format!("\\textbf{{{}}}", text(words)),
        Field::Answer { text: words, .. } => format!("\\textcolor{{gray}}{{{}}}", text(words)),
        Field::Values(values) => {
            let value = |(words, is_struck): &(String, bool)| match is_key && *is_struck {
                true => format!("{{\\sbox0{{{}}}\\rlap{{\\rule[0.45ex]{{\\wd0}}{{1pt}}}}\\usebox0}}", text(words)),
                false => text(words),
            };
            join(values.iter().map(value), "\\quad ")
        }
    }
}

fn table(grid: &Grid, is_key: bool) -> String {
    let shares = Area::new(0.0, 0.0, 500.0, 1.0).columns(&grid::needs(grid, is_key));
    let columns = shares.iter().map(|share| {
        format!(">{{\\raggedright\\arraybackslash}}p{{\\dimexpr{:.3}\\linewidth-5pt}}", share.width / 500.0)
    });
    let strut = if is_key { "" } else { "\\rule[-1ex]{0pt}{3.6ex}" };
    let line = |fields: Vec<String>| format!("{strut}{} \\\\ \\hline\n", fields.join(" & "));
    let mut rows: String =
        grid.rows.iter().map(|row| line(row.iter().map(|own| field(own, is_key)).collect())).collect();
    rows += &line(vec![String::new(); grid.headings.len()]).repeat(if is_key { 0 } else { grid.spare });
    let headings = line(grid.headings.iter().map(|heading| text(heading)).collect());
    format!(
        "{{\\footnotesize\\setlength{{\\tabcolsep}}{{2pt}}\\setlength{{\\LTleft}}{{\\dimexpr\\hsize-\\linewidth}}\n\
         \\begin{{longtable}}{{|{}|}}\n\\hline\n{headings}\\endhead\n{rows}\\end{{longtable}}}}\n",
        join(columns, "|")
    )
}
