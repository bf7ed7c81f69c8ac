//! The fonts of this computer. None is read until a text has a character that the bundled ones lack.

use super::{Face, Font};
use skrifa::raw::tables::cmap::Cmap;
use skrifa::raw::tables::os2::{Os2, SelectionFlags};
use skrifa::raw::{FontData, FontRead};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use std::env;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};
use walkdir::WalkDir;

/// A font's list of tables lies within this many bytes of its start.
const HEAD_BYTES: u64 = 16_384;

static FOLDERS: OnceLock<Vec<PathBuf>> = OnceLock::new();
static INSTALLED: LazyLock<Vec<InstalledFont>> = LazyLock::new(find_installed);

/// Only the program calls this, so what the library draws is the same on every computer.
pub fn enable() {
    FOLDERS.get_or_init(|| match env::var_os("FUTOSHIKI_FONTS") {
        Some(folders) => env::split_paths(&folders).collect(),
        None => usual_folders(),
    });
}

fn usual_folders() -> Vec<PathBuf> {
    let under = |variable: &str, folder: &str| env::var_os(variable).map(|root| Path::new(&root).join(folder));
    let fixed = |folder: &str| Some(PathBuf::from(folder));
    let folders = if cfg!(windows) {
        vec![under("WINDIR", "Fonts"), under("LOCALAPPDATA", "Microsoft/Windows/Fonts")]
    } else if cfg!(target_os = "macos") {
        vec![fixed("/System/Library/Fonts"), fixed("/Library/Fonts"), under("HOME", "Library/Fonts")]
    } else {
        vec![
            fixed("/usr/share/fonts"),
            fixed("/usr/local/share/fonts"),
            under("HOME", ".local/share/fonts"),
            under("HOME", ".fonts"),
        ]
    };
    folders.into_iter().flatten().collect()
}

/// What is needed to choose a font. The rest of its file is read only once it is chosen.
struct InstalledFont {
    path: PathBuf,
    character_map: Vec<u8>,
    weight: u16,
    is_italic: bool,
    is_sans_serif: bool,
    loaded: OnceLock<Option<Font>>,
}

fn find_installed() -> Vec<InstalledFont> {
    let walk = |folder| WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries = FOLDERS.get().into_iter().flatten().flat_map(walk).flatten();
    entries.filter(|entry| entry.file_type().is_file()).filter_map(|entry| InstalledFont::at(entry.path())).collect()
}

fn read_part(mut file: &File, start: u64, length: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start)).ok()?;
    file.take(length).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

impl InstalledFont {
    /// Of a collection, this takes the first font.
    fn at(path: &Path) -> Option<Self> {
        let file = File::open(path).ok()?;
        let head = read_part(&file, 0, HEAD_BYTES)?;
        let font = FontRef::from_index(&head, 0).ok()?;
        let records = font.table_directory().table_records();
        let record = |tag: &[u8; 4]| records.iter().find(|record| record.tag() == Tag::new(tag));
        let table = |tag| record(tag).and_then(|it| read_part(&file, it.offset().into(), it.length().into()));
        let style = table(b"OS/2")?;
        let style = Os2::read(FontData::new(&style)).ok()?;
        let name = path.file_name()?.to_string_lossy().to_lowercase();

        let has_outlines = record(b"glyf").or(record(b"CFF ")).is_some();
        let is_coloured = [b"COLR", b"CBDT", b"sbix"].into_iter().any(|tag| record(tag).is_some());
        // These bits say that the licence forbids embedding, a subset, or outlines.
        let may_be_embedded = style.fs_type() & 0xf != 0x2 && style.fs_type() & 0x300 == 0;
        // That font of macOS has a box for every character.
        let is_only_boxes = name.starts_with("lastresort");
        if !has_outlines || is_coloured || !may_be_embedded || is_only_boxes {
            return None;
        }
        Some(Self {
            path: path.to_owned(),
            character_map: table(b"cmap")?,
            weight: style.us_weight_class(),
            is_italic: style.fs_selection().contains(SelectionFlags::ITALIC),
            is_sans_serif: ["sans", "arial", "segoe"].iter().any(|word| name.contains(word)) && !name.contains("mono"),
            loaded: OnceLock::new(),
        })
    }

    fn has_all(&self, characters: &[char]) -> bool {
        let Ok(map) = Cmap::read(FontData::new(&self.character_map)) else { return false };
        characters.iter().all(|&character| map.map_codepoint(character).is_some_and(|id| id != GlyphId::NOTDEF))
    }

    /// A font that has been used once stays in memory.
    fn load(&self) -> Option<Font> {
        *self.loaded.get_or_init(|| {
            let bytes = fs::read(&self.path).ok()?;
            subsetter::subset(&bytes, 0, &subsetter::GlyphRemapper::new()).ok()?;
            let tables = FontRef::from_index(&bytes, 0).ok()?;
            let name = tables.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first()?;
            let name: String = name.chars().filter(char::is_ascii_graphic).collect();
            Some(Font { name: name.leak(), bytes: bytes.leak() })
        })
    }
}

/// The font that is most like `face`, of those that have all these characters.
pub fn font_with(characters: &[char], face: Face) -> Option<Font> {
    let weight = if face == Face::Bold { 700 } else { 450 };
    let mut fonts: Vec<_> = INSTALLED.iter().filter(|font| font.has_all(characters)).collect();
    fonts.sort_by_key(|font| (font.is_italic, !font.is_sans_serif, font.weight.abs_diff(weight)));
    let can_draw = |font: &Font| {
        let tables = font.tables();
        let outline = |character| tables.outline_glyphs().get(tables.charmap().map(character)?);
        characters.iter().all(|&character| outline(character).is_some())
    };
    fonts.into_iter().filter_map(InstalledFont::load).find(can_draw)
}
