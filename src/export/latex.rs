//! Text and pictures as LaTeX.

use crate::figure::font::Face;
use crate::figure::{Color, Pen, Point, Scene, Shape};
use crate::input::printable;
use crate::words::join;
use std::collections::BTreeSet;

pub fn text(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '<' | '>' | '|' => format!("${c}$"),
        // After the end of a row, these would be read as part of it.
        '[' | '*' => format!("{{{c}}}"),
        '∅' => "$\\emptyset$".to_owned(),
        '∈' => "$\\in$".to_owned(),
        '∉' => "$\\notin$".to_owned(),
        '∧' => "$\\land$".to_owned(),
        '∨' => "$\\lor$".to_owned(),
        '¬' => "$\\neg$".to_owned(),
        '\\' | '^' | '~' | '"' => format!("\\texttt{{\\char{}}}", u32::from(c)),
        '\u{a0}' => "~".to_owned(),
        '→' => "$\\to$".to_owned(),
        '≠' => "$\\neq$".to_owned(),
        '≤' => "$\\leq$".to_owned(),
        '≥' => "$\\geq$".to_owned(),
        '−' => "$-$".to_owned(),
        '×' => "$\\times$".to_owned(),
        '₀'..='₉' => format!("$_{}$", u32::from(c) - u32::from('₀')),
        _ => greek(c).map_or(c.to_string(), |command| format!("${command}$")),
    };
    printable(text).chars().map(escape).collect()
}

/// A Greek letter as mathematics, which needs no package and no font.
fn greek(letter: char) -> Option<&'static str> {
    Some(match letter {
        'α' => "\\alpha",
        'β' => "\\beta",
        'γ' => "\\gamma",
        'δ' => "\\delta",
        'ε' => "\\varepsilon",
        'ζ' => "\\zeta",
        'η' => "\\eta",
        'θ' => "\\theta",
        'ι' => "\\iota",
        'κ' => "\\kappa",
        'λ' => "\\lambda",
        'μ' => "\\mu",
        'ν' => "\\nu",
        'ξ' => "\\xi",
        'ο' => "o",
        'π' => "\\pi",
        'ρ' => "\\rho",
        'ς' => "\\varsigma",
        'σ' => "\\sigma",
        'τ' => "\\tau",
        'υ' => "\\upsilon",
        'φ' => "\\varphi",
        'χ' => "\\chi",
        'ψ' => "\\psi",
        'ω' => "\\omega",
        'Γ' => "\\Gamma",
        'Δ' => "\\Delta",
        'Θ' => "\\Theta",
        'Λ' => "\\Lambda",
        'Ξ' => "\\Xi",
        'Π' => "\\Pi",
        'Σ' => "\\Sigma",
        'Υ' => "\\Upsilon",
        'Φ' => "\\Phi",
        'Ψ' => "\\Psi",
        'Ω' => "\\Omega",
        _ => return None,
    })
}

/// What the preamble needs in order to set `text`.
pub fn fonts(text: &str) -> String {
    if text.is_ascii() {
        return String::new();
    }
    // The default encoding has no ogonek, and no ð or þ.
    "\\usepackage[T1]{fontenc}\n\\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}\n".to_owned() + &stand_ins(text)
}

/// `body`, made to compile in a document whose preamble knows nothing of its letters.
pub fn with_own_letters(body: &str) -> String {
    let needs_t1 = body.contains(|letter| "ĄąĘęĮįŲųÐðÞþĐđŊŋ«»‹›‚„".contains(letter));
    let encoding = if needs_t1 { "\\ifdefined\\Umathchar\\else\\fontencoding{T1}\\selectfont\\fi\n" } else { "" };
    format!("\\begingroup\n{encoding}{}{body}\\endgroup\n", stand_ins(body))
}

/// pdfLaTeX stops at a letter that no package has declared. It is told to print the letter's number, so that two names
/// stay different. The letters stay in the text, for the engines that can be given a font for them.
fn stand_ins(text: &str) -> String {
    let missing: BTreeSet<char> = text.chars().filter(|&letter| !letter.is_ascii() && !pdflatex_has(letter)).collect();
    let stand_in = |letter: char| {
        let name = format!("u8:\\detokenize{{{letter}}}\\endcsname");
        format!("\\ifcsname {name}\\else\\expandafter\\def\\csname {name}{{{{\\tiny[{:X}]}}}}\\fi\n", u32::from(letter))
    };
    missing.into_iter().map(stand_in).collect()
}

/// The Latin alphabets of Europe, and common punctuation.
fn pdflatex_has(letter: char) -> bool {
    match letter {
        'Ħ' | 'ħ' | 'ĸ' | 'Ŀ' | 'ŀ' | 'ŉ' | 'Ŧ' | 'ŧ' => false,
        ' '..='ž' | 'Ș'..='ț' => true,
        _ => "–—‘’‚“”„‹›†‡•…€".contains(letter),
    }
}

fn colour(Color([r, g, b]): Color) -> String {
    format!("{{rgb,255:red,{r};green,{g};blue,{b}}}")
}

fn at(point: Point) -> String {
    format!("({:.1},{:.1})", point.x, point.y)
}

fn stroke(pen: Pen) -> String {
    format!("draw={},line width={:.2}pt", colour(pen.color), pen.width)
}

fn command(shape: &Shape) -> String {
    let path = |points: &[Point]| join(points.iter().copied().map(at), "--");
    match shape {
        Shape::Rect { area, radius, fill, outline } => {
            let corners = format!("rounded corners={:.2}pt", radius.min(area.width.min(area.height) * 0.49));
            let style = [Some(corners), fill.map(|fill| format!("fill={}", colour(fill))), outline.map(stroke)];
            format!(
                "\\path[{}] {} rectangle {};",
                join(style.into_iter().flatten(), ","),
                at(area.at(0.0, 0.0)),
                at(area.at(1.0, 1.0))
            )
        }
        Shape::Line { points, pen } => format!("\\path[{}] {};", stroke(*pen), path(points)),
        Shape::Polygon { points, fill } => format!("\\path[fill={}] {}--cycle;", colour(*fill), path(points)),
        Shape::Image { .. } => unreachable!("only a lesson has pictures, and no lesson is written as LaTeX"),
        // Set about its middle, as LaTeX's letters have other widths than ours.
        Shape::Text { start, text: words, ink } => {
            let middle = start.shifted(ink.width(words) / 2.0, 0.0);
            let weight = if ink.face == Face::Bold { "\\bfseries" } else { "" };
            let font = format!("\\fontsize{{{0:.1}}}{{{0:.1}}}\\selectfont\\sffamily{weight}", ink.size);
            format!(
                "\\node[anchor=base,inner sep=0pt,text={}] at {} {{{font}{{}}{}}};",
                colour(ink.color),
                at(middle),
                text(words)
            )
        }
    }
}

pub fn picture(scene: &Scene) -> String {
    let commands = join(scene.shapes.iter().map(command), "\n");
    format!("\\begin{{tikzpicture}}[x=1pt,y=-1pt,line cap=round,line join=round]\n{commands}\n\\end{{tikzpicture}}")
}
