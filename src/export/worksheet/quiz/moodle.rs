//! Moodle XML: a category of Cloze questions.

use super::{Picture, html};
use crate::export::svg::escaped;
use crate::words::join;
use crate::worksheet::{Exercise, Gap, QuizQuestion};
use base64::prelude::{BASE64_STANDARD, Engine};

const PICTURE: &str = "problem.png";

/// HTML in which each of `special` is an entity.
fn with_entities(text: &str, special: &str) -> String {
    let mut markup = String::new();
    for character in escaped(text).chars() {
        if special.contains(character) {
            markup += &format!("&#{};", u32::from(character));
        } else {
            markup.push(character);
        }
    }
    markup
}

/// Braces make a gap, `\(` and `$$` a formula, and `@@` the address of a file.
fn escape(text: &str) -> String {
    with_entities(text, r"{}\$@")
}

/// Moodle decodes a choice's entities once it has split the gap, and then shows the result as HTML. So a choice is escaped twice.
fn choice(text: &str) -> String {
    with_entities(text, r"{}\$@~#=%").replace('&', "&amp;")
}

fn gap(gap: &Gap) -> String {
    let marked =
        |(index, text): (usize, &String)| format!("{}{}", if index == gap.right { "=" } else { "" }, choice(text));
    format!("{{1:MULTICHOICE:{}}}", join(gap.choices.iter().enumerate().map(marked), "~"))
}

/// Markup never holds `]]>`, as each `>` of a text is an entity.
fn text_element(markup: &str) -> String {
    format!("<text><![CDATA[{markup}]]></text>")
}

pub struct Category {
    xml: String,
}

impl Category {
    pub fn new(title: &str) -> Self {
        // A single slash would start a subcategory.
        let path = text_element(&format!("$course$/top/{}", escaped(title.trim_matches('/')).replace('/', "//")));
        let xml = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n\
             <question type=\"category\"><category>{path}</category></question>\n"
        );
        Self { xml }
    }

    pub fn add(&mut self, exercise: &Exercise, question: &QuizQuestion, picture: &Picture) {
        let address = format!("@@PLUGINFILE@@/{PICTURE}");
        let name = text_element(&escaped(&exercise.title));
        let text = text_element(&html::question(question, &address, &picture.description, escape, gap));
        let png = BASE64_STANDARD.encode(&picture.png);
        let feedback = text_element(&html::worked_run(exercise, escape));
        self.xml += &format!(
            "<question type=\"cloze\">\n<name>{name}</name>\n\
             <questiontext format=\"html\">{text}\n\
             <file name=\"{PICTURE}\" path=\"/\" encoding=\"base64\">{png}</file></questiontext>\n\
             <generalfeedback format=\"html\">{feedback}</generalfeedback>\n</question>\n"
        );
    }

    pub fn finish(self) -> Vec<u8> {
        (self.xml + "</quiz>\n").into()
    }
}
