//! Characters that the bundled fonts lack. The program is given only fonts that these tests make.

use crate::support::assert_has;
use skrifa::{FontRef, MetadataProvider};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// The bundled font for code, changed to draw א, ב, ג, 中 and ∀ as A, B, C, D and E.
fn test_font() -> Vec<u8> {
    let mut bytes = include_bytes!("../../assets/fonts/JetBrainsMono-SemiBold.ttf").to_vec();
    let charmap = FontRef::new(&bytes).unwrap().charmap();
    let pairs = [(' ', ' '), ('א', 'A'), ('ב', 'B'), ('ג', 'C'), ('∀', 'E'), ('中', 'D')];
    let count = pairs.len() as u32;
    // A character map with one subtable, of format 12.
    let mut words = vec![1, 0x0003_000a, 12, 0x000c_0000, 16 + 12 * count, 0, count];
    for (character, drawn_as) in pairs {
        words.extend([character.into(), character.into(), charmap.map(drawn_as).unwrap().to_u32()]);
    }
    let record = bytes.windows(4).position(|tag| tag == b"cmap").unwrap();
    let place = [bytes.len() as u32, 4 * words.len() as u32];
    bytes[record + 8..record + 16].copy_from_slice(place.map(u32::to_be_bytes).as_flattened());
    bytes.extend(words.into_iter().flat_map(u32::to_be_bytes));
    bytes
}

struct Computer(TempDir);

impl Computer {
    fn without_fonts() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_a_font() -> Self {
        let computer = Self::without_fonts();
        fs::write(computer.0.path().join("whole.ttf"), test_font()).unwrap();
        fs::write(computer.0.path().join("cut.ttf"), &test_font()[..900]).unwrap();
        computer
    }

    /// Gives the file, and what the command said.
    fn write(&self, arguments: &[&str], name: &str) -> (Vec<u8>, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_futoshiki"));
        command.current_dir(self.0.path()).env("FUTOSHIKI_FONTS", self.0.path());
        let output = command.args(arguments).args(["-o", name]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        (fs::read(self.0.path().join(name)).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    fn slide(&self, text: &str, name: &str) -> (Vec<u8>, String) {
        let lesson = format!(r#"( version: 3, title: "Constraint search", stops: [(view: Text, text: "{text}")])"#);
        fs::write(self.0.path().join("lesson.ron"), lesson).unwrap();
        self.write(&["export", "lesson.ron", "--step", "0"], name)
    }

    /// The words of a sheet with this title, from left to right, and what the command said.
    fn sheet(&self, title: &str) -> (String, String) {
        let (pdf, said) = self.write(&["worksheet", "@lecture-4x4", "--key", "key.csv", "--title", title], "sheet.pdf");
        (words_of(&pdf), said)
    }
}

fn words_of(pdf: &[u8]) -> String {
    lopdf::Document::load_mem(pdf).unwrap().extract_text(&[1]).unwrap().split_whitespace().collect()
}

#[test]
fn an_accent_is_composed_and_a_bundled_face_stands_in_for_another() {
    let (words, said) = Computer::without_fonts().sheet("Jose\u{301} Nguye\u{302}\u{303}n ∈ A");
    assert_has(words, "JoséNguyễn∈A");
    assert!(!said.contains("boxes"), "{said}");
}

#[test]
fn a_command_names_the_file_and_the_characters_that_it_could_not_draw() {
    let computer = Computer::without_fonts();
    let warning = "boxes stand for characters that no font could draw: א (U+05D0), ∀ (U+2200), 中 (U+4E2D).";
    assert_has(computer.sheet("中 א ∀ א").1, &format!("warning: sheet.pdf: {warning}"));
    for name in ["slide.pdf", "slide.png"] {
        assert_has(computer.slide("中 א ∀", name).1, &format!("warning: {name}: {warning}"));
    }
    for name in ["slide.svg", "slide.html"] {
        assert_eq!(computer.slide("中 א ∀", name).1, "");
    }
}

#[test]
fn an_installed_font_gives_what_it_has_and_the_rest_is_reported() {
    let (words, said) = Computer::with_a_font().sheet("∀ 中文");
    assert_has(words, "∀中");
    assert_has(said, "could draw: 文 (U+6587).");
}

#[test]
fn hebrew_runs_from_right_to_left_and_signs_between_names_stay_true() {
    let computer = Computer::with_a_font();
    assert_has(computer.sheet("Of אב ג 12 end").0, "Of12גבאend");
    assert_has(computer.sheet("Of א < ב and x > y").0, "Ofב>אandx>y");
    assert_has(computer.sheet("Of א → ב").0, "Ofא→ב");
    assert_has(words_of(&computer.slide("Of א **ב** ג end", "slide.pdf").0), "Ofגבאend");
    let (hebrew, said) = computer.slide("`אב < ג`", "hebrew.png");
    assert_eq!(said, "");
    assert!(hebrew == computer.slide("`C > BA`", "latin.png").0);
}
