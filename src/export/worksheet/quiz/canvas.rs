//! A QTI 1.2 package as Canvas writes them: one quiz, whose one group draws a question for each student.

use super::{Picture, html};
use crate::export::svg::escaped;
use crate::random::scramble;
use crate::words::{join, number};
use crate::worksheet::{Exercise, QuizQuestion};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const POINTS: u32 = 10;
/// Canvas takes no question of over 16,384 characters, and it lengthens the address of the picture.
const LONGEST_TEXT: usize = 16_000;
const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

/// Canvas looks for `[name]` after it has decoded entities, also in the choices of earlier blanks, and it takes a
/// backslash in a choice for an escape. A word joiner after either cannot be seen, and keeps it text.
fn escape(text: &str) -> String {
    escaped(text).replace('[', "[\u{2060}").replace('\\', "\\\u{2060}")
}

fn blank(index: usize) -> String {
    format!("g{}", index + 1)
}

fn html_material(markup: &str) -> String {
    format!(r#"<material><mattext texttype="text/html">{}</mattext></material>"#, escaped(markup))
}

fn metadata_field(label: &str, entry: &str) -> String {
    format!("<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry></qtimetadatafield>")
}

/// Canvas takes an import for a new version of whatever has the same identifier, so each quiz needs its own. It is
/// made only of what students are shown, as they can see it in the address of a picture.
fn identifier(title: &str, exercises: &[Exercise]) -> String {
    let rules = exercises.iter().flat_map(|exercise| &exercise.rules).map(|(_, text)| text.to_string());
    let texts = rules.chain(exercises.iter().map(Picture::description));
    let bytes = title.bytes().chain(texts.flat_map(String::into_bytes));
    format!("quiz{:016x}", bytes.fold(0, |hash, byte| scramble(hash ^ u64::from(byte))))
}

/// The lists of a question, and the conditions that mark them.
fn lists_and_marking(question: &QuizQuestion) -> (String, String) {
    let share = 100.0 / question.gaps().count() as f64;
    let mut lists = String::new();
    let mut marking = String::new();
    // A student can read these numbers in the page, so they only count the choices.
    let mut first_number = 1;
    for (index, (_, gap)) in question.gaps().enumerate() {
        let name = blank(index);
        lists += &format!(
            r#"<response_lid ident="response_{name}"><material><mattext>{name}</mattext></material><render_choice>"#
        );
        for (number, text) in (first_number..).zip(gap.choices.iter()) {
            lists += &format!(
                r#"<response_label ident="{number}"><material><mattext texttype="text/plain">{}</mattext></material></response_label>"#,
                escape(text)
            );
        }
        lists += "</render_choice></response_lid>\n";
        marking += &format!(
            r#"<respcondition continue="Yes"><conditionvar><varequal respident="response_{name}">{}</varequal></conditionvar><setvar varname="SCORE" action="Add">{share:.6}</setvar></respcondition>"#,
            first_number + gap.right
        );
        first_number += gap.choices.len();
    }
    (lists, marking)
}

pub struct Package {
    identifier: String,
    /// The quiz's own file is open in it, since the whole of that file could be too large to hold unpacked.
    zip: ZipWriter<Cursor<Vec<u8>>>,
    /// Each picture's path, and its bytes.
    pictures: Vec<(String, Vec<u8>)>,
}

impl Package {
    pub fn new(title: &str, exercises: &[Exercise]) -> Result<Self, String> {
        let identifier = identifier(title, exercises);
        let title = escaped(title);
        let opening = format!(
            r#"{DECLARATION}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{identifier}" title="{title}">
<section ident="root_section">
<section ident="{identifier}_group" title="{title}">
<selection_ordering><selection><selection_number>1</selection_number><selection_extension><points_per_item>{POINTS}</points_per_item></selection_extension></selection></selection_ordering>
"#
        );
        let mut package = Self { identifier, zip: ZipWriter::new(Cursor::default()), pictures: Vec::new() };
        package.start_file(&package.quiz_path(), CompressionMethod::Deflated)?;
        package.write(opening.as_bytes())?;
        Ok(package)
    }

    fn quiz_path(&self) -> String {
        format!("{0}/{0}.xml", self.identifier)
    }

    fn start_file(&mut self, path: &str, method: CompressionMethod) -> Result<(), String> {
        self.zip
            .start_file(path, SimpleFileOptions::DEFAULT.compression_method(method))
            .map_err(|error| error.to_string())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.zip.write_all(bytes).map_err(|error| error.to_string())
    }

    pub fn add(&mut self, exercise: &Exercise, question: &QuizQuestion, picture: Picture) -> Result<(), String> {
        let identifier = format!("{}_{}", self.identifier, self.pictures.len() + 1);
        let path = format!("images/{identifier}.png");
        let mut blanks = 0;
        let address = format!("%24IMS-CC-FILEBASE%24/{path}");
        let text = html::question(question, &address, &picture.description, escape, |_| {
            blanks += 1;
            format!("[{}]", blank(blanks - 1))
        });
        if text.chars().count() > LONGEST_TEXT {
            return Err(format!(
                "Canvas has room for {} characters in a question: ask for the first few, or set a smaller problem",
                number(LONGEST_TEXT as u64)
            ));
        }
        let title = escaped(&exercise.title);
        let kind = metadata_field("question_type", "multiple_dropdowns_question");
        let points = metadata_field("points_possible", &POINTS.to_string());
        let text = html_material(&format!("<div>{text}</div>"));
        let (lists, marking) = lists_and_marking(question);
        let feedback = html_material(&html::worked_run(exercise, escape));
        let item = format!(
            r#"<item ident="{identifier}" title="{title}">
<itemmetadata><qtimetadata>{kind}{points}</qtimetadata></itemmetadata>
<presentation>{text}
{lists}</presentation>
<resprocessing><outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
{marking}</resprocessing>
<itemfeedback ident="general_fb"><flow_mat>{feedback}</flow_mat></itemfeedback>
</item>
"#
        );
        self.pictures.push((path, picture.png));
        self.write(item.as_bytes())
    }

    fn manifest(&self) -> String {
        let identifier = &self.identifier;
        let quiz = self.quiz_path();
        let picture = |(index, (path, _)): (usize, &(String, Vec<u8>))| {
            format!(
                r#"<resource identifier="{identifier}_picture{index}" type="webcontent" href="{path}"><file href="{path}"/></resource>"#
            )
        };
        let pictures = join(self.pictures.iter().enumerate().map(picture), "\n");
        format!(
            r#"{DECLARATION}
<manifest identifier="{identifier}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
<organizations/>
<resources>
<resource identifier="{identifier}" type="imsqti_xmlv1p2"><file href="{quiz}"/></resource>
{pictures}
</resources>
</manifest>
"#
        )
    }

    pub fn finish(mut self) -> Result<Vec<u8>, String> {
        self.write(b"</section>\n</section>\n</assessment>\n</questestinterop>\n")?;
        self.start_file("imsmanifest.xml", CompressionMethod::Deflated)?;
        self.write(self.manifest().as_bytes())?;
        for (path, png) in std::mem::take(&mut self.pictures) {
            self.start_file(&path, CompressionMethod::Stored)?;
            self.write(&png)?;
        }
        Ok(self.zip.finish().map_err(|error| error.to_string())?.into_inner())
    }
}
