//! Practice in the locker: an entry for each run, and one that says which is on screen.

use crate::app::platform::Locker;
use crate::study::kept::Recipe;
use crate::study::practised::Practised;
use crate::study::run::{Identity, Run};

pub struct Memory {
    locker: Locker,
    /// The page's address. Only a page is reloaded.
    address: Option<String>,
    /// The run last seen, its recipe and its key.
    run: Option<(Identity, Recipe, String)>,
    held: Option<Practised>,
    is_on_screen: bool,
}

fn on_screen() -> String {
    Locker::key_named("practising")
}

impl Memory {
    pub fn new(locker: Locker, address: Option<String>) -> Self {
        Self { locker, address, run: None, held: None, is_on_screen: false }
    }

    fn read(&self, key: &str) -> Option<Practised> {
        ron::from_str(&self.locker.get(key)?).ok()
    }

    /// What was being practised when this address was last left.
    pub fn interrupted(&self) -> Option<Practised> {
        let (address, key): (String, String) = ron::from_str(&self.locker.get(&on_screen())?).ok()?;
        self.read(&key).filter(|_| self.address.as_ref() == Some(&address))
    }

    /// What is kept for `run`, if that is another than the last.
    pub fn turn_to(&mut self, run: &Run) -> Option<Practised> {
        if self.run.as_ref().is_some_and(|known| known.0 == run.identity) {
            return None;
        }
        let recipe = Recipe::of(run);
        let key = Locker::key_named(&format!("practice-{}", recipe.digest()));
        self.held = self.read(&key).filter(|kept| kept.run == recipe);
        self.run = Some((run.identity.clone(), recipe, key));
        self.is_on_screen = false;
        self.held.clone()
    }

    pub fn keep(&mut self, describe: impl FnOnce(Recipe) -> Practised) -> Result<(), String> {
        let Some((_, recipe, key)) = &self.run else { return Ok(()) };
        let now = describe(recipe.clone());
        let has_begun = !now.quiz.is_empty() || now.drive.as_ref().is_some_and(|drive| !drive.1.is_empty());
        if (has_begun || self.held.is_some()) && self.held.as_ref() != Some(&now) {
            self.locker.put(key, &ron::to_string(self.held.insert(now)).unwrap_or_default())?;
        }
        if let Some(address) = self.address.as_ref().filter(|_| self.held.is_some() && !self.is_on_screen) {
            self.is_on_screen = true;
            self.locker.put(&on_screen(), &ron::to_string(&(address, key)).unwrap_or_default())?;
        }
        Ok(())
    }

    pub fn leave(&mut self) -> Result<(), String> {
        if std::mem::take(&mut self.is_on_screen) { self.locker.remove(&on_screen()) } else { Ok(()) }
    }
}
