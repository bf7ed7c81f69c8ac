//! What each stretch of a scene's shapes is, for a reader who cannot see them.

use super::Scene;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Heading,
    Subheading,
    Paragraph,
    /// A picture, with the words that stand for it.
    Figure(String),
    Table,
    Row,
    HeadingCell,
    Cell,
    /// Something that is drawn early to claim the foot of the page, but is read last.
    Foot,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub role: Role,
    pub shapes: Range<usize>,
}

impl Scene {
    /// Tags the shapes that were added since there were `start` of them. A tag so comes after the tags inside it.
    pub fn tag_since(&mut self, start: usize, role: impl FnOnce() -> Role) {
        if let Some(tags) = &mut self.tags
            && start < self.shapes.len()
        {
            tags.push(Tag { role: role(), shapes: start..self.shapes.len() });
        }
    }

    /// Tags what `draw` adds.
    pub fn tagged<T>(&mut self, role: Role, draw: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.shapes.len();
        let result = draw(self);
        self.tag_since(start, || role);
        result
    }
}
