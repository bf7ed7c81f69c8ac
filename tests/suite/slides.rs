//! Stops of text and pictures.

use crate::support::*;
use futoshiki_tracer::internals::lesson::slide_text::{BlockKind, Script, SlideText, Span};
use futoshiki_tracer::internals::lesson::{Image, Lesson, PreparedStop, Stop, StopPlan, StopView};
use futoshiki_tracer::internals::{export::*, *};

fn lesson(stops: &str) -> Lesson {
    Lesson::parse(&format!("(version: 3, stops: [\n{stops}\n])")).unwrap()
}

fn words(source: &str) -> Vec<(usize, String)> {
    SlideText::new(source.to_owned()).blocks().iter().map(|block| (block.click, block.kind.in_words())).collect()
}

#[test]
fn only_a_bullet_written_with_a_dash_takes_a_click() {
    let blocks = words("# H\n\nfirst\n\n- a\n  * b\n- c\n-\n- d\n\n1. e\n2. f");
    let expected = [(0, "H"), (0, "first"), (0, "a"), (0, "b"), (1, "c"), (2, "d"), (2, "1. e"), (2, "2. f")];
    assert_eq!(blocks, expected.map(|(click, text)| (click, text.to_owned())));
}

#[test]
fn formulas_are_raised_and_lowered_and_html_stays_text() {
    for (source, expected) in [
        ("O(ed³) and dⁿ⁻¹", "O(ed^3) and d^(n−1)"),
        (r"$X_i \ne X_{j+1}$", "X_i ≠ X_(j+1)"),
        (r"$\frac{n-1}{2}$ $2^{2^n}$ $\sqrt{n}$", r"(n−1)/2 2^(2^n) \sqrt{n}"),
        ("a <b>c</b> costs $5", "a <b>c</b> costs $5"),
        ("<script>alert(1)</script>\n", "<script>alert(1)</script>"),
        ("[notes](http://example.org)", "notes (http://example.org)"),
    ] {
        assert_eq!(words(source), [(0, expected.to_owned())]);
    }
    let text = SlideText::new("**$d^n$**".to_owned());
    let BlockKind::Paragraph(spans) = &text.blocks()[0].kind else { panic!() };
    let styles: Vec<_> = spans.iter().map(|Span { style, .. }| (style.is_bold, style.script)).collect();
    assert_eq!(styles, [(true, Script::Level), (true, Script::Raised)]);
}

#[test]
fn text_loses_the_indentation_of_its_file_and_reads_back_as_it_was() {
    let read = lesson(
        r####"
        (view: Text, text: r##"
            # A "#1" (title, // here

            - a
              - b
        "##),
        (bundled: "australia", to: 0, text: r#"Beside
            - c"#),
        (view: Text, text: "- a\n  - b"),
        (to: 2),"####,
    );
    let sources: Vec<_> = read.stops.iter().map(|stop| stop.plan.text.source()).collect();
    assert_eq!(sources, ["# A \"#1\" (title, // here\n\n- a\n  - b", "Beside\n- c", "- a\n  - b", ""]);
    let clicks: Vec<_> = read.stops.iter().map(|stop| PreparedStop::new(&stop.plan).unwrap().clicks()).collect();
    assert_eq!(clicks, [2, 1, 2, 3]);
    assert_eq!(*read.stops[3].plan.run.problem, bundled("australia"));
    assert_eq!(Lesson::parse(&read.text()).unwrap(), read);
    let error = Lesson::parse("(version: 3, stops: [(view: Text, text: \"a\"), (to: 0)])").unwrap_err();
    assert_has(error.cause, "stop 2: it needs a problem");
}

const RED: [u8; 3] = [200, 10, 10];

/// A PNG whose upper half is red, and whose lower half is transparent.
pub fn png_of(width: u32, height: u32) -> Vec<u8> {
    let half = (width * height / 2) as usize;
    let samples = [[RED[0], RED[1], RED[2], 255].repeat(half), [0; 4].repeat(half)].concat();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

pub fn every_kind_of_slide() -> Lesson {
    let data = String::from(Image::read(png_of(16, 8)).unwrap());
    lesson(&format!(
        r##"(view: Picture(description: "Red above", data: "{data}")),
        (view: Text, text: "# Costs\n- AC-3 is O(ed³)\n- `a < b`\n\n| A | B |\n|-|-|\n| 1 | 2 |\n\n```\nif x:\n  y\n```"),
        (bundled: "australia", to: 2, cards: [Why], text: "* A **domain** holds values"),
        (problem: Typed(lines: ["A, B in 1..2", "A < B"]), trace: ["assign A 2", "assign B 1"]),"##
    ))
}

pub fn exported(lesson: &Lesson, kind: FileKind, clicks: std::ops::RangeInclusive<u64>) -> Vec<u8> {
    let mut export = Export::of_lesson(lesson.clone(), clicks, PictureOptions::new(kind), false).unwrap();
    std::iter::repeat_with(|| export.advance().unwrap()).flatten().next().unwrap()
}

/// Each piece of text in the SVG of a click, with the left end of its baseline.
fn texts(lesson: &Lesson, click: u64) -> Vec<(String, [f32; 2])> {
    let svg = String::from_utf8(exported(lesson, FileKind::Svg, click..=click)).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let piece = |node: roxmltree::Node| {
        (node.text().unwrap().to_owned(), ["x", "y"].map(|name| node.attribute(name).unwrap().parse().unwrap()))
    };
    svg.descendants().filter(|node| node.has_tag_name("text")).map(piece).collect()
}

fn said(lesson: &Lesson, click: u64) -> String {
    texts(lesson, click).into_iter().map(|(text, _)| text + " ").collect()
}

#[test]
fn a_click_adds_a_bullet_and_moves_nothing() {
    let lesson = every_kind_of_slide();
    let first = texts(&lesson, 1);
    let second = texts(&lesson, 2);
    assert!(second.len() > first.len() && second.starts_with(&first), "{first:?} {second:?}");
    assert_has(said(&lesson, 4), "domain");
    assert_eq!(Lesson::parse(&lesson.text()).unwrap(), lesson);
}

#[test]
fn text_shrinks_to_fit_and_says_so_if_it_cannot() {
    let bullets = |count: usize| {
        let text: String = (1..=count).map(|number| format!("* point {number}\\n")).collect();
        lesson(&format!("(view: Text, text: \"{text}\")"))
    };
    let fitted = texts(&bullets(25), 0);
    assert!(fitted.len() == 25 && fitted.iter().all(|(_, [_, y])| *y < 720.0), "{fitted:?}");
    let overflowing = said(&bullets(90), 0);
    assert_has(&overflowing, "does not fit");
    assert_has(&overflowing, "point 90");
}

#[test]
fn a_picture_is_in_every_format() {
    let lesson = every_kind_of_slide();
    let png = Image::read(exported(&lesson, FileKind::Png, 0..=0)).unwrap().pixels();
    let in_the_middle = |height: usize| png.rgb[height * png.width + png.width / 2];
    assert_eq!([in_the_middle(300), in_the_middle(800)], [RED, [255; 3]]);
    assert!(exported(&lesson, FileKind::Gif, 0..=0).windows(3).any(|colour| colour == RED));
    assert_has(String::from_utf8(exported(&lesson, FileKind::Svg, 0..=0)).unwrap(), "href=\"data:image/png;base64,");
    let pdf = lopdf::Document::load_mem(&exported(&lesson, FileKind::Pdf, 0..=1)).unwrap();
    let streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
    let images: Vec<_> = streams.filter(|stream| stream.dict.has(b"BitsPerComponent")).collect();
    assert_eq!(images.len(), 1);
    assert_eq!(images[0].decompressed_content().unwrap()[..3], RED);
}

#[test]
fn a_picture_is_made_small_and_upright_or_is_refused() {
    let wide = Image::read(png_of(3840, 4)).unwrap();
    assert_eq!([wide.width, wide.height], [1920, 2]);
    // It is stored 32 wide and 16 high with its left half black, and its Exif data says to turn it clockwise.
    let turned = Image::read(include_bytes!("pictures/turned.jpg").to_vec()).unwrap().pixels();
    assert_eq!([turned.width, turned.height], [16, 32]);
    assert!(turned.rgb[15][0] < 40 && turned.rgb[31 * 16][0] > 215);
    assert_has(Image::read(b"GIF89a".to_vec()).unwrap_err(), "a PNG or a JPEG");
    assert_has(Image::read(png_of(16, 8)[..50].to_vec()).unwrap_err(), "damaged");
    let error = Lesson::parse("(version: 3, stops: [\n(view: Picture(description: \"\", data: \"?\"))])").unwrap_err();
    assert_eq!(error.line, Some(2));
    assert_has(error.cause, "Base64");
}

#[test]
fn a_log_is_stored_with_its_fault_and_without_its_other_output() {
    let correct = saved_text(&lecture(), ".log");
    let mut lines: Vec<&str> = correct.lines().collect();
    let assignment = lines.iter().position(|line| line.starts_with("assign")).unwrap();
    assert!(lines.remove(assignment + 1).starts_with("prune"));
    let log = format!("Handed in by Ada Byron\n{}\n", lines.join("\n"));
    let report = report(log.clone(), "fc");
    let fault = report.verdict.fault().unwrap();
    let mut run = run::Run::opened("ada.log".to_owned(), load(log));
    run.go(Move::To(fault.step));
    let marking = Some((Expectation::default(), &report));
    let plan = StopPlan::of_any_run(&run, marking, StopView::Run, Stride::DeadEnd).unwrap();
    let made = Lesson { title: String::new(), stops: vec![Stop::new(plan, "A log".to_owned(), Vec::new())] };
    assert!(!made.text().contains("Byron"));
    let mut read = Lesson::parse(&made.text()).unwrap();
    assert_eq!(read, made);
    // The stride would pass the fault.
    read.stops[0].plan.from = fault.step - 2;
    read.stops[0].plan.to = None;
    let slide = said(&read, 1);
    assert_has(&slide, "What is wrong");
    assert_has(&slide, &format!("Line {}:", fault.line.unwrap()));
}

#[test]
fn a_run_that_the_solver_would_not_make_is_stored() {
    let mut trace = Trace::new(typed("A, B in 1..3 # secret\nA != B\n").into(), Origin::Solver("bt".parse().unwrap()));
    let var = trace.problem.var_named("A").unwrap();
    let first = events(&run::Run::record(trace.problem.clone(), "bt".parse().unwrap(), None).trace)[0];
    for event in [first, Event::Backtrack { var, jumped: false }, first] {
        trace.events.push(event);
    }
    let mut run = run::Run::of(trace.clone());
    run.go(Move::To(3));
    assert!(run.spec().is_err());
    let plan = StopPlan::of_any_run(&run, None, StopView::Run, Stride::Event).unwrap();
    let text = Lesson { title: String::new(), stops: vec![Stop::new(plan, String::new(), Vec::new())] }.text();
    assert!(!text.contains("secret"));
    let PreparedStop::Run(again, _) = PreparedStop::new(&Lesson::parse(&text).unwrap().stops[0].plan).unwrap() else {
        panic!()
    };
    assert_eq!(events(&again.trace), events(&trace));
}

#[test]
fn a_constraint_that_is_wider_than_its_card_breaks_at_its_sign() {
    use futoshiki_tracer::internals::{Area, Ink, Palette, Scene, Shape};
    let lines_in = |width| {
        let mut scene = Scene::new(Palette::LIGHT);
        scene.paragraph(
            "so Algebra ≠ Biology",
            Area::new(0.0, 0.0, width, 400.0),
            Ink::regular(20.0, Palette::LIGHT.ink),
        );
        let text_of = |shape| if let Shape::Text { text, .. } = shape { Some(text) } else { None };
        scene.shapes.into_iter().filter_map(text_of).collect::<Vec<_>>()
    };
    assert_eq!(lines_in(185.0), ["so", "Algebra ≠ Biology"]);
    assert_eq!(lines_in(140.0), ["so Algebra ≠", "Biology"]);
}
