//! Small pieces of HTML. A parameter named `text` or `title` is escaped here, and one named `markup` is HTML already.

use crate::export::svg::escaped;
use crate::replay::{Sentence, Tone};
use crate::words::join;

pub fn element(tag: &str, class: &str, markup: &str) -> String {
    if class.is_empty() {
        format!("<{tag}>{markup}</{tag}>")
    } else {
        format!(r#"<{tag} class="{class}">{markup}</{tag}>"#)
    }
}

/// An empty text makes no element. A line never breaks at a sign, as in "r2c3 = 4", unless it has to.
pub fn text_element(tag: &str, class: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { element(tag, class, &glued(text)) }
}

pub fn glued(text: &str) -> String {
    let glue = |text: String, sign: char| text.replace(&format!(" {sign} "), &format!("\u{a0}{sign}\u{a0}"));
    escaped(&"=<>≠≤≥→".chars().fold(text.to_owned(), glue))
}

pub fn card(class: &str, title: &str, markup: &str) -> String {
    element("div", format!("card {class}").trim_end(), &(text_element("h3", "", title) + markup))
}

pub fn sentence(sentence: &Sentence) -> String {
    let [lead, stress, tail] = &sentence.parts;
    let tone = match sentence.tone {
        Tone::Choice => "choice",
        Tone::Loss => "loss",
        Tone::Gain => "gain",
    };
    let main = element("p", "", &(glued(lead) + &text_element("strong", tone, stress) + &glued(tail)));
    element("div", "sentence", &(main + &text_element("p", "detail", &sentence.detail)))
}

/// What is too large for its card scrolls, and so must be within reach of the keyboard.
pub fn scrolling(title: &str, markup: &str) -> String {
    format!(r#"<div class="scroll" tabindex="0" role="group" aria-label="{}">{markup}</div>"#, escaped(title))
}

/// A table's row. `markup` holds its `<td>` elements.
pub fn row(class: &str, title: &str, markup: &str) -> String {
    element("tr", class, &format!(r#"<th scope="row">{}</th>{markup}"#, glued(title)))
}

pub fn cells(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    join(texts.into_iter().map(|text| element("td", "", &glued(text.as_ref()))), "")
}

/// `markup` holds the rows.
pub fn table(class: &str, title: &str, headings: impl IntoIterator<Item = impl AsRef<str>>, markup: &str) -> String {
    let headings =
        join(headings.into_iter().map(|text| format!(r#"<th scope="col">{}</th>"#, escaped(text.as_ref()))), "");
    scrolling(title, &element("table", class, &format!("<thead><tr>{headings}</tr></thead><tbody>{markup}</tbody>")))
}
