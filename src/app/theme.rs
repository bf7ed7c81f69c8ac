//! Fonts, colours and scale of egui's own widgets.

use super::settings::{Look, Settings};
use super::widgets::{color, family};
use crate::figure::Palette;
use crate::figure::font::Face;
use egui::{Context, FontData, FontDefinitions, FontId, Stroke, Style, TextStyle, Theme, ThemePreference, vec2};

/// The window size that the layout is made for. A larger window scales everything up, for the back row.
const DESIGN_SIZE: egui::Vec2 = vec2(1180.0, 700.0);

pub fn install(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    for face in Face::ALL {
        fonts.font_data.insert(face.name().to_owned(), FontData::from_static(face.bytes()).into());
        fonts.families.insert(family(face), face.with_others().map(|face| face.name().to_owned()).collect());
    }
    context.set_fonts(fonts);
    #[cfg(not(target_arch = "wasm32"))]
    super::widgets::system_text::install(context);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.style_mut_of(Theme::Light, |style| dress(style, Palette::LIGHT));
    context.style_mut_of(Theme::Dark, |style| dress(style, Palette::DARK));
}

fn dress(style: &mut Style, palette: Palette) {
    for (text, face, size) in [
        (TextStyle::Body, Face::Regular, 15.0),
        (TextStyle::Button, Face::Regular, 14.5),
        (TextStyle::Small, Face::Regular, 12.5),
        (TextStyle::Heading, Face::Bold, 19.0),
        (TextStyle::Monospace, Face::Mono, 14.0),
    ] {
        style.text_styles.insert(text, FontId::new(size, family(face)));
    }
    style.interaction.selectable_labels = false;
    style.animation_time = 0.06;
    style.spacing.button_padding = vec2(8.0, 4.0);
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.interact_size.y = 27.0;
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    let visuals = &mut style.visuals;
    visuals.panel_fill = color(palette.card);
    visuals.window_fill = color(palette.card);
    visuals.extreme_bg_color = color(palette.page);
    visuals.window_stroke = Stroke::new(1.0, color(palette.edge));
    visuals.weak_text_color = Some(color(palette.muted));
    visuals.selection.bg_fill = color(palette.choice);
    visuals.selection.stroke = Stroke::new(1.0, color(palette.card));
    visuals.window_corner_radius = 10.into();
    visuals.menu_corner_radius = 8.into();
    let widgets = &mut visuals.widgets;
    for (widget, depth, edge) in [
        (&mut widgets.noninteractive, 0.0, Stroke::new(1.0, color(palette.edge))),
        (&mut widgets.inactive, 0.48, Stroke::NONE),
        (&mut widgets.hovered, 0.75, Stroke::NONE),
        (&mut widgets.open, 0.75, Stroke::NONE),
        (&mut widgets.active, 0.9, Stroke::new(1.5, color(palette.ink))),
    ] {
        widget.weak_bg_fill = color(palette.card.mixed(palette.edge, depth));
        widget.bg_fill = color(palette.card.mixed(palette.edge, (depth * 1.8f32).min(1.0)));
        widget.fg_stroke = Stroke::new(1.6, color(palette.ink));
        widget.bg_stroke = edge;
        widget.corner_radius = 6.into();
        widget.expansion = 0.0;
    }
}

pub fn follow(context: &Context, settings: &Settings) {
    context.set_theme(match settings.look {
        Look::System if context.system_theme().is_some() => ThemePreference::System,
        Look::Dark => ThemePreference::Dark,
        _ => ThemePreference::Light,
    });
    let window = context.content_rect().size() * context.zoom_factor();
    let zoom = ((window / DESIGN_SIZE).min_elem().clamp(1.0, 4.0) * 20.0 + 0.1).floor() / 20.0 * settings.zoom;
    if (zoom - context.zoom_factor()).abs() > 0.01 {
        context.set_zoom_factor(zoom);
    }
}
