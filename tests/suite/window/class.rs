//! A download in the window.

use super::*;
use crate::course::{right, wrong, zip_of};

#[test]
fn a_download_shows_the_class_and_each_log_is_one_click_from_its_fault() {
    let folder = TempDir::new().unwrap();
    let files = [
        ("ann_1041_77_me.log", right()),
        ("bo_LATE_1042_78_me.log", wrong()),
        ("cy_1043_79_report.pdf", b"%PDF".into()),
    ];
    std::fs::create_dir(folder.path().join("unpacked")).unwrap();
    for (name, bytes) in &files {
        std::fs::write(folder.path().join("unpacked").join(name), bytes).unwrap();
    }
    std::fs::write(folder.path().join("in.zip"), zip_of(&files)).unwrap();
    for name in ["in.zip", "unpacked"] {
        let mut window = Window::on(folder.path().join(name));
        window.shows("1 of 3 students passed").shows("1 no-log").shows("ann (1041)");
        window.click("bo (1042), late").shows("Line 8: assign 0 0 1").lacks("ann (1041)");
        window.click("Back to the class").click("1 no-log").shows("report.pdf").lacks("ann (1041)");
        window.click("1 no-log").press(Key::F5).shows("1 of 3 students passed").lacks("ann (1041)");
        window.press(Key::Escape).click("Only on").shows("0 of 3 students passed").shows("2 unreadable");
        window.0.set_size(vec2(360.0, 640.0));
        window.settle().shows("View: Class");
    }
}
