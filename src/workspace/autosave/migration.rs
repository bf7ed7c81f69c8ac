//! Rewrites the entries of release 1.1, which had no time or window, kept a score and a Drive as one, and held
//! typed text in its own notation.

use super::{Autosave, StoredRun, Work, problem_of};
use crate::practice::drive_move::DriveMove;
use crate::practice::quiz::SittingProgress;
use crate::problem::Typed;
use crate::problem::formats::native_text;
use crate::trace::Strategy;
use serde::Deserialize;

#[derive(Deserialize)]
struct Practice {
    title: String,
    run: StoredRun,
    quiz: SittingProgress,
    drive: Option<(Strategy, Vec<DriveMove>)>,
}

impl Practice {
    fn into_work(self) -> Option<Vec<Work>> {
        let Self { title, mut run, quiz, drive } = self;
        migrate_text(&mut run);
        let problem = native_text(&run.restore(0).ok()?.trace.problem.without_comments());
        if let StoredRun::Search { puzzle, .. } = &mut run {
            *puzzle = native_text(&problem_of(puzzle).ok()?.without_comments());
        }
        let mut pieces = Vec::new();
        if let Some((strategy, moves)) = drive {
            pieces.push(Work::Drive { title: title.clone(), problem, strategy, order: Vec::new(), moves });
        }
        if !quiz.is_empty() {
            pieces.push(Work::Quiz { title, run, progress: quiz });
        }
        Some(pieces)
    }
}

impl Autosave {
    pub(super) fn migrate(&mut self) {
        // This entry held no work, but only which practice was on screen.
        self.remove("practising");
        let mut keys = self.storage.keys();
        // Those keys begin with the time, so the newest entry stays the newest.
        keys.sort();
        for old_key in keys {
            let Some(pieces) = self.storage.get(&old_key).as_deref().and_then(old_work) else { continue };
            for work in pieces {
                self.add_as_interrupted(work);
            }
            if !self.has_unwritten_work() {
                self.remove(&old_key);
            }
        }
    }
}

fn migrate_text(run: &mut StoredRun) {
    if let StoredRun::Search { puzzle, .. } = run {
        *puzzle = Typed::migrated(puzzle);
    }
}

fn old_work(text: &str) -> Option<Vec<Work>> {
    match ron::from_str::<Work>(text) {
        Ok(mut work) => {
            match &mut work {
                Work::Text(text) => *text = Typed::migrated(text),
                Work::Run { run, .. } => migrate_text(run),
                // A lesson states its version, and release 1.1 kept no quiz, Drive or ink in this form.
                Work::Board(_) | Work::Lesson { .. } | Work::Quiz { .. } | Work::Drive { .. } | Work::Ink { .. } => {}
            }
            Some(vec![work])
        }
        Err(_) => ron::from_str::<Practice>(text).ok()?.into_work(),
    }
}
