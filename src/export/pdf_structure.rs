//! A PDF's structure tree, which gives a screen reader each page's parts in reading order.

use crate::figure::tags::Role;
use crate::figure::{Scene, Shape};
use pdf_writer::types::{StructRole, TableHeaderScope};
use pdf_writer::writers::StructTreeRoot;
use pdf_writer::{Name, Pdf, Ref, TextStr};
use std::ops::Range;

struct Element {
    role: Role,
    shapes: Range<usize>,
    /// An element with no children holds its shapes itself.
    children: Vec<Element>,
}

/// A stretch of a page's shapes, and the number that its element knows it by. Decoration has none.
pub struct Stretch {
    pub shapes: Range<usize>,
    pub mark: Option<(Name<'static>, i32)>,
}

fn standard_role(role: &Role) -> StructRole {
    match role {
        Role::Heading => StructRole::H1,
        Role::Subheading => StructRole::H2,
        Role::Paragraph => StructRole::P,
        Role::Figure(_) => StructRole::Figure,
        Role::Table => StructRole::Table,
        Role::Row => StructRole::TR,
        Role::HeadingCell => StructRole::TH,
        Role::Cell => StructRole::TD,
        Role::Foot => StructRole::Div,
    }
}

/// Adds a paragraph for each line of text within `range` that no element holds, so that no text is lost to a reader.
fn with_loose_text(mut elements: Vec<Element>, shapes: &[Shape], range: Range<usize>) -> Vec<Element> {
    let baseline = |index: usize| match &shapes[index] {
        Shape::Text { start, .. } => Some(start.y),
        _ => None,
    };
    let is_held = |index: usize| {
        let next = elements.partition_point(|element| element.shapes.end <= index);
        elements.get(next).is_some_and(|element| element.shapes.contains(&index))
    };
    let mut lines: Vec<Range<usize>> = Vec::new();
    for index in range.filter(|&index| baseline(index).is_some() && !is_held(index)) {
        match lines.last_mut() {
            Some(line) if line.end == index && baseline(line.start) == baseline(index) => line.end += 1,
            _ => lines.push(index..index + 1),
        }
    }
    elements.extend(lines.into_iter().map(|shapes| Element { role: Role::Paragraph, shapes, children: Vec::new() }));
    elements.sort_by_key(|element| element.shapes.start);
    elements
}

fn reading_order(scene: &Scene) -> Vec<Element> {
    let mut elements: Vec<Element> = Vec::new();
    for tag in scene.tags.iter().flatten() {
        let inside = elements.split_off(elements.partition_point(|element| element.shapes.start < tag.shapes.start));
        let children = match tag.role {
            Role::Table | Role::Row => inside,
            Role::Foot => with_loose_text(inside, &scene.shapes, tag.shapes.clone()),
            Role::Heading | Role::Subheading | Role::Paragraph | Role::Figure(_) | Role::HeadingCell | Role::Cell => {
                Vec::new()
            }
        };
        elements.push(Element { role: tag.role.clone(), shapes: tag.shapes.clone(), children });
    }
    let elements = with_loose_text(elements, &scene.shapes, 0..scene.shapes.len());
    let (feet, mut body): (Vec<_>, Vec<_>) = elements.into_iter().partition(|element| element.role == Role::Foot);
    // The foot that is drawn first stands lowest.
    body.extend(feet.into_iter().rev());
    body
}

pub struct Structure {
    document: Ref,
    /// Each page's section, and the element of each of its marks.
    pages: Vec<(Ref, Vec<Ref>)>,
}

/// Writes the elements of one page.
struct PageWriter<'a> {
    file: &'a mut Pdf,
    next: &'a mut Ref,
    page: Ref,
    owners: Vec<Ref>,
    marked: Vec<Stretch>,
}

impl PageWriter<'_> {
    fn write(&mut self, element: &Element, parent: Ref) -> Ref {
        let id = self.next.bump();
        let children: Vec<Ref> = element.children.iter().map(|child| self.write(child, id)).collect();
        let role = standard_role(&element.role);
        let mut written = self.file.struct_element(id);
        written.kind(role).parent(parent).page(self.page);
        if let Role::Figure(alt) = &element.role {
            written.alt(TextStr(alt));
        } else if element.role == Role::HeadingCell {
            written.attributes().push().table().scope(TableHeaderScope::Column);
        }
        if children.is_empty() {
            let number = self.owners.len() as i32;
            written.children().marked_content_id(number);
            self.owners.push(id);
            self.marked.push(Stretch { shapes: element.shapes.clone(), mark: Some((role.to_name(), number)) });
        } else {
            written.insert(Name(b"K")).array().items(children);
        }
        id
    }
}

impl Structure {
    pub fn new(document: Ref) -> Self {
        Self { document, pages: Vec::new() }
    }

    /// Writes the next page's elements. Returns all of its shapes as stretches, in the order of drawing.
    pub fn add(&mut self, file: &mut Pdf, next: &mut Ref, page: Ref, scene: &Scene) -> Vec<Stretch> {
        let section = next.bump();
        let mut writer = PageWriter { file, next, page, owners: Vec::new(), marked: Vec::new() };
        let children: Vec<Ref> = reading_order(scene).iter().map(|element| writer.write(element, section)).collect();
        let PageWriter { file, owners, mut marked, .. } = writer;
        let mut written = file.struct_element(section);
        written.kind(StructRole::Sect).parent(self.document).insert(Name(b"K")).array().items(children);
        self.pages.push((section, owners));

        marked.sort_by_key(|stretch| stretch.shapes.start);
        let mut stretches = Vec::new();
        let mut end = 0;
        for stretch in marked {
            stretches.push(Stretch { shapes: end..stretch.shapes.start, mark: None });
            end = stretch.shapes.end;
            stretches.push(stretch);
        }
        stretches.push(Stretch { shapes: end..scene.shapes.len(), mark: None });
        stretches.retain(|stretch| !stretch.shapes.is_empty());
        stretches
    }

    /// Returns the root of the tree.
    pub fn finish(self, file: &mut Pdf, next: &mut Ref) -> Ref {
        let root = next.bump();
        let sections = self.pages.iter().map(|(section, _)| *section);
        file.struct_element(self.document)
            .kind(StructRole::Document)
            .parent(root)
            .insert(Name(b"K"))
            .array()
            .items(sections);
        let mut lists = Vec::new();
        for (_, owners) in self.pages {
            let list = next.bump();
            file.indirect(list).array().items(owners);
            lists.push(list);
        }
        let mut written = file.indirect(root).start::<StructTreeRoot>();
        written.child(self.document).parent_tree_next_key(lists.len() as i32);
        let mut parents = written.parent_tree();
        let mut numbers = parents.nums();
        for (page, list) in (0..).zip(lists) {
            numbers.insert(page, list);
        }
        root
    }
}
