//! A PDF, read as a screen reader reads it.

use lopdf::{Dictionary, Document, Object};
use std::process::Command;

fn written(arguments: &str) -> Document {
    let folder = tempfile::TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_futoshiki"));
    let output = command.current_dir(folder.path()).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    Document::load(folder.path().join("out.pdf")).unwrap()
}

/// The element and all those inside it, in reading order.
fn elements<'a>(pdf: &'a Document, element: &'a Dictionary) -> Vec<&'a Dictionary> {
    let children = element.get(b"K").unwrap().as_array().unwrap().iter().filter_map(|child| child.as_reference().ok());
    [element].into_iter().chain(children.flat_map(|child| elements(pdf, pdf.get_dictionary(child).unwrap()))).collect()
}

fn name(dictionary: &Dictionary, key: &str) -> String {
    String::from_utf8_lossy(dictionary.get(key.as_bytes()).unwrap().as_name().unwrap()).into_owned()
}

fn inside<'a>(pdf: &'a Document, dictionary: &'a Dictionary, key: &str) -> &'a Dictionary {
    dictionary.get_deref(key.as_bytes(), pdf).unwrap().as_dict().unwrap()
}

fn text(dictionary: &Dictionary, key: &str) -> String {
    lopdf::decode_text_string(dictionary.get(key.as_bytes()).unwrap()).unwrap()
}

/// Checks what every file must have. Returns the roles in reading order, and the figures' words.
fn roles_and_figures(pdf: &Document) -> (Vec<String>, Vec<String>) {
    let catalog = pdf.catalog().unwrap();
    assert_eq!(text(catalog, "Lang"), "en");
    assert!(inside(pdf, catalog, "MarkInfo").get(b"Marked").unwrap().as_bool().unwrap());
    assert_ne!(text(inside(pdf, &pdf.trailer, "Info"), "Title"), "");
    let all = elements(pdf, inside(pdf, inside(pdf, catalog, "StructTreeRoot"), "K"));
    for page in pdf.get_pages().into_values() {
        let on_page = all.iter().filter(|element| element.get(b"Pg").and_then(Object::as_reference).ok() == Some(page));
        let children = on_page.flat_map(|element| element.get(b"K").unwrap().as_array().unwrap());
        let mut owned: Vec<i64> = children.filter_map(|child| child.as_i64().ok()).collect();
        let mut marked = Vec::new();
        let mut is_marked = false;
        for operation in pdf.get_and_decode_page_content(page).unwrap().operations {
            match operation.operator.as_str() {
                "BDC" | "BMC" => {
                    assert!(!std::mem::replace(&mut is_marked, true));
                    let properties = operation.operands.get(1).map(|properties| properties.as_dict().unwrap());
                    marked.extend(properties.map(|properties| properties.get(b"MCID").unwrap().as_i64().unwrap()));
                }
                "EMC" => is_marked = false,
                "Tj" | "f" | "S" | "B" | "Do" => assert!(is_marked, "{operation:?} is neither content nor decoration"),
                _ => {}
            }
        }
        owned.sort();
        marked.sort();
        assert_eq!(owned, marked);
    }
    let figures = all.iter().filter(|element| name(element, "S") == "Figure").map(|figure| text(figure, "Alt"));
    (all.iter().map(|element| name(element, "S")).collect(), figures.collect())
}

#[test]
fn a_slide_is_a_heading_then_figures_and_paragraphs() {
    let pdf = written("export lecture-4x4 -s fc+naive --step 24 -o out.pdf");
    let (roles, figures) = roles_and_figures(&pdf);
    assert_eq!(roles[..6], ["Document", "Sect", "H1", "P", "Figure", "P"]);
    assert!(figures[0].contains("r2c2: ") && figures[0].contains("r2c1 < r2c2"), "{figures:?}");
    assert!(pdf.extract_text(&[1]).unwrap().contains("loses"));
}

#[test]
fn a_sheet_has_a_table_with_headings() {
    let (roles, figures) = roles_and_figures(&written("worksheet exam-chain --form arcs -o out.pdf --key key.pdf"));
    assert!(roles.windows(3).any(|roles| roles == ["Table", "TR", "TH"]), "{roles:?}");
    assert!(roles.contains(&"H1".to_owned()) && roles.contains(&"TD".to_owned()), "{roles:?}");
    assert_eq!(figures.len(), 1);
}

#[test]
fn fonts_hold_only_the_glyphs_in_use() {
    let pdf = written("export lecture-4x4 -s fc+naive --step 24 -o out.pdf");
    let dictionaries = pdf.objects.values().filter_map(|object| object.as_dict().ok());
    let fonts: Vec<_> = dictionaries.filter(|dictionary| dictionary.has(b"FontFile3")).collect();
    assert_eq!(fonts.len(), 2);
    for font in fonts {
        assert_eq!(name(font, "FontName").find('+'), Some(6));
        assert!(font.get_deref(b"FontFile3", &pdf).unwrap().as_stream().unwrap().content.len() < 8_000);
    }
}

#[test]
fn a_lessons_slides_start_with_a_heading() {
    let (roles, figures) = roles_and_figures(&written("export constraint-search --steps 0..12 -o out.pdf"));
    let openings: Vec<_> = roles.windows(2).filter(|roles| roles[0] == "Sect").map(|roles| &roles[1]).collect();
    assert_eq!(openings, ["H1"; 13]);
    assert!(figures.iter().all(|words| !words.is_empty()));
}
