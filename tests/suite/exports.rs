use crate::support::*;
use futoshiki_tracer::internals::{export::*, *};
use std::ops::RangeInclusive;

fn request(kind: FileKind, steps: RangeInclusive<Step>) -> Request {
    Request { picture: picture(kind), selection: Selection::Steps(steps) }
}

fn picture(kind: FileKind) -> PictureOptions {
    PictureOptions::new(kind)
}

fn exported(request: Request) -> Vec<u8> {
    let mut trace = lecture();
    trace.title = Some(HOSTILE.to_owned());
    trace.bookmarks = [23, 48].map(|step| Bookmark { step, note: HOSTILE.to_owned() }).into();
    export_of(trace, request)
}

fn export_of(trace: Trace, request: Request) -> Vec<u8> {
    let mut export = Export::new(trace, request).unwrap();
    loop {
        if let Some(bytes) = export.advance().unwrap() {
            return bytes;
        }
    }
}

fn text(request: Request) -> String {
    String::from_utf8(exported(request)).unwrap()
}

fn svg_texts(request: Request) -> Vec<String> {
    let svg = text(request);
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("b")));
    let texts = document.descendants().filter(|node| node.has_tag_name("text") || node.has_tag_name("title"));
    texts.filter_map(|node| Some(node.text()?.to_owned())).collect()
}

fn pages(pdf: &[u8]) -> usize {
    lopdf::Document::load_mem(pdf).unwrap().get_pages().len()
}

fn pdf_text(pdf: &[u8], page: u32) -> String {
    lopdf::Document::load_mem(pdf).unwrap().extract_text(&[page]).unwrap().split_whitespace().collect()
}

#[test]
fn an_svg_carries_its_sentence_and_font_and_a_title_stays_text() {
    let texts = svg_texts(request(FileKind::Svg, 47..=47));
    assert!(texts.contains(&format!("{HOSTILE}: Forward checking with naive ordering")));
    let sentence = Moment::at(&lecture(), 47).sentence(&lecture()).text();
    assert_has(texts.concat().replace(' ', ""), &sentence.replace(' ', ""));
    assert_has(text(request(FileKind::Svg, 47..=47)), "@font-face");
}

#[test]
fn the_tree_shows_a_value_for_every_node() {
    let texts = svg_texts(Request {
        picture: PictureOptions { subject: ExportSubject::Tree, ..picture(FileKind::Svg) },
        ..request(FileKind::Svg, 79..=79)
    });
    let mut drawn: Vec<usize> = texts.iter().filter_map(|text| text.parse().ok()).collect();
    let assigned = |event| if let Event::Assign { value, .. } = event { Some(value.number()) } else { None };
    let mut values: Vec<usize> = events(&lecture()).into_iter().filter_map(assigned).collect();
    drawn.sort();
    values.sort();
    assert_eq!(drawn, values);
}

#[test]
fn the_print_style_has_no_colour() {
    let is_grey = |palette| {
        let bytes = exported(Request {
            picture: PictureOptions { palette, ..picture(FileKind::Png) },
            ..request(FileKind::Png, 47..=47)
        });
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let samples = reader.next_frame(&mut pixels).unwrap().color_type.samples();
        pixels.chunks(samples).all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2])
    };
    assert!(is_grey(Palette::PRINT) && !is_grey(Palette::LIGHT));
}

#[test]
fn slides_and_animations_have_a_frame_for_each_step_or_bookmark() {
    let slides = exported(request(FileKind::Pdf, 46..=49));
    assert_eq!(pages(&slides), 4);
    assert_has(pdf_text(&slides, 3), "r4c1hasnovalueleft");
    assert_has(pdf_text(&slides, 3), "<b>&amp;100%");
    assert_eq!(pages(&exported(Request { selection: Selection::Bookmarks, ..request(FileKind::Pdf, 0..=0) })), 2);
    let animation = exported(request(FileKind::Gif, 46..=48));
    assert_eq!(gif::DecodeOptions::new().read_info(&animation[..]).unwrap().into_iter().map(Result::unwrap).count(), 3);
}

#[test]
fn the_table_has_the_domains_after_each_assignment() {
    let trace = lecture();
    let csv = exported(request(FileKind::Csv, 0..=79));
    let mut boards = Vec::new();
    let mut settled = false;
    walk(&trace, |board, event| {
        let ends_node = matches!(event, Event::Assign { .. } | Event::Backtrack { .. } | Event::Solution);
        boards.extend((ends_node && !settled).then(|| board.clone()));
        settled = matches!(event, Event::Backtrack { .. });
    });
    let mut reader = csv::Reader::from_reader(&csv[..]);
    let names = reader.headers().unwrap().clone();
    let rows = reader.records().map(Result::unwrap).collect::<Vec<_>>();
    assert_eq!((rows.len(), boards.len()), (21, 21));
    for (row, board) in rows.iter().zip(&boards) {
        for (name, entry) in names.iter().zip(row).skip(1).take(13) {
            let values = entry.trim_matches(['{', '}']).split_whitespace().map(|number| value(number.parse().unwrap()));
            assert_eq!(values.collect::<Domain>(), board.domain(cell(name)), "{name} after {}", &row[0]);
        }
    }
}

#[test]
fn a_title_stays_text_in_markdown_latex_and_spreadsheets() {
    let markdown = text(request(FileKind::Markdown, 0..=79));
    assert_has(&markdown, r#"&lt;b&gt;&amp;amp; 100% "\$x\_1\$" \\input{a}"#);
    assert_eq!(markdown.lines().filter(|line| line.starts_with('|')).count(), 23);
    let latex = text(request(FileKind::Latex, 0..=79));
    assert_has(&latex, r"\&amp; 100\%");
    assert!(!latex.contains(r"\input") && latex.matches("\\\\\n").count() == 22);
    assert!(spreadsheet_text(HOSTILE).starts_with("'="));
}

#[test]
fn latex_keeps_every_letter_of_a_title_and_stands_in_for_those_that_pdflatex_lacks() {
    let mut trace = lecture();
    trace.title = Some("Łódź, Dvořák, İğne, Timișoara, żądło, Ж".to_owned());
    let latex = String::from_utf8(export_of(trace.clone(), request(FileKind::Latex, 0..=79))).unwrap();
    assert_has(&latex, &trace.title.unwrap());
    assert_has(&latex, r"\usepackage[T1]{fontenc}");
    assert_has(&latex, r"\csname u8:\detokenize{Ж}\endcsname{{\tiny[416]}}");
    assert_eq!(latex.matches(r"\ifcsname").count(), 1);
}

/// The document is held in memory until its last page, so its size is what a long export costs.
#[test]
fn a_further_slide_of_a_large_board_costs_only_the_cells_that_changed() {
    let trace = record(Puzzle::from_clues(24, []), Strategy::FC_MRV, 100);
    let size = |steps| export_of(trace.clone(), request(FileKind::Pdf, steps)).len();
    let one = size(10..=10);
    let four = size(10..=13);
    assert!(four < one * 3 / 2, "{one} bytes for one slide, {four} for four");
}

#[test]
fn too_many_frames_are_refused_with_a_way_to_narrow_them() {
    let trace = record(bundled("classic-9x9"), Strategy::FC_MRV, 50_000);
    assert_has(Export::new(trace, request(FileKind::Gif, 0..=50_000)).err().unwrap(), "such as 0..200");
}

#[test]
fn a_table_with_no_row_is_refused() {
    assert_has(Export::new(lecture(), request(FileKind::Latex, 30..=31)).err().unwrap(), "no assignment");
}

#[test]
fn a_card_that_shows_every_lost_value_claims_no_more() {
    let slide = exported_text(&lecture(), FileKind::Svg, 25..=25);
    assert_has(&slide, "What has r2c3 lost?");
    let svg = roxmltree::Document::parse(&slide).unwrap();
    let texts: Vec<&str> =
        svg.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
    // A card that runs out of room drops its last lines, and puts a count of them in their place.
    let answer = StepView::at(&lecture(), 25, Stride::Event, None).answer;
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let last_line = squeezed(&answer.lines.last().unwrap().text);
    assert_has(squeezed(&texts.concat()), &last_line);
}

/// In print every arc of the queue has one colour, so only its border tells whether it is taken, waiting or added.
#[test]
fn a_queue_in_print_has_the_borders_that_it_has_in_colour() {
    let folder = crate::commands::Folder::with(&[]);
    let shapes = ["light", "print"].map(|style| {
        folder.run(&format!("export exam-chain -s mac+naive+arcs --step 2 --style {style} -o {style}.svg"), 0);
        folder.read(&format!("{style}.svg")).matches('<').count()
    });
    assert_eq!(shapes[0], shapes[1]);
}
