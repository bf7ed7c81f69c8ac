//! Stops of text and pictures.

use crate::support::*;
use futoshiki_tracer::internals::lesson::slide_text::{BlockKind, Script, SlideText, Span};
use futoshiki_tracer::internals::lesson::{Lesson, PreparedStop};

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
