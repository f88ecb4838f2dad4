//! A sheet as SVG, in millimetres.

use std::fmt::{self, Write};

use itertools::Itertools;
use quick_xml::escape::escape;

use super::figure::{Anchor, Colour, Figure, Paint, Point, Stroke, Text};
use super::sheet::Sheet;

pub(super) fn document(sheet: &Sheet, paper: Colour) -> String {
    let mut svg = String::new();
    write(sheet, paper, &mut svg).expect("a string takes every write");
    svg
}

fn write(sheet: &Sheet, paper: Colour, svg: &mut String) -> fmt::Result {
    let Sheet { width, height, scenes } = sheet;
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
    )?;
    writeln!(svg, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, name(paper))?;
    for (Point { x, y }, scene) in scenes {
        writeln!(svg, r#"<g transform="translate({x} {y})">"#)?;
        for figure in &scene.figures {
            write_figure(&figure.clone().placed(scene.pitch, Point::ORIGIN), scene.pitch, svg)?;
        }
        writeln!(svg, "</g>")?;
    }
    writeln!(svg, "</svg>")
}

fn write_figure(figure: &Figure, pitch: f64, svg: &mut String) -> fmt::Result {
    match figure {
        &Figure::Ruling { corner, size: [down, across], rows, columns, stroke } => {
            let [left, top] = [corner.x, corner.y].map(rounded);
            let [height, width] = [down, across].map(|cells| rounded(cells as f64 * pitch));
            write!(svg, r#"<path {} stroke-linecap="square" d=""#, pen(stroke.scaled(pitch)))?;
            for row in (0..=down).step_by(rows) {
                write!(svg, "M{left} {:.2}h{width}", corner.y + row as f64 * pitch)?;
            }
            for column in (0..=across).step_by(columns) {
                write!(svg, "M{:.2} {top}v{height}", corner.x + column as f64 * pitch)?;
            }
            writeln!(svg, r#""/>"#)
        }
        Figure::Polyline { points, stroke } => writeln!(
            svg,
            r#"<polyline points="{}" {} stroke-linecap="round" stroke-linejoin="round"/>"#,
            list(points),
            look(Paint::outlined(*stroke))
        ),
        Figure::Polygon { points, paint } => {
            writeln!(svg, r#"<polygon points="{}" {}/>"#, list(points), look(*paint))
        }
        Figure::Circle { centre: Point { x, y }, radius, paint } => {
            writeln!(svg, r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}" {}/>"#, look(*paint))
        }
        Figure::Rectangle { corner: Point { x, y }, size, rounding, paint } => writeln!(
            svg,
            r#"<rect x="{x:.2}" y="{y:.2}" width="{:.2}" height="{:.2}" rx="{rounding:.2}" {}/>"#,
            size.x,
            size.y,
            look(*paint)
        ),
        Figure::Text(text) => write_text(text, svg),
    }
}

fn write_text(text: &Text, svg: &mut String) -> fmt::Result {
    let Text { at: Point { x, .. }, size, .. } = text;
    write!(svg, r#"<text x="{x:.2}" y="{:.2}" font-size="{size:.2}""#, text.baseline())?;
    if text.is_bold {
        svg.push_str(r#" font-weight="bold""#);
    }
    if text.colour.unfixed() != Colour::BLACK {
        write!(svg, r#" fill="{}""#, name(text.colour))?;
    }
    if text.anchor == Anchor::Start {
        svg.push_str(r#" text-anchor="start""#);
    }
    // XML cannot hold these, even escaped.
    let is_barred = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    writeln!(svg, ">{}</text>", escape(text.words.replace(is_barred, "\u{fffd}")))
}

fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

fn list(points: &[Point]) -> String {
    points.iter().map(|Point { x, y }| format!("{x:.2},{y:.2}")).join(" ")
}

fn look(paint: Paint) -> String {
    let fill = paint.fill.map_or("none".into(), name);
    match paint.stroke {
        Some(stroke) => format!(r#"fill="{fill}" {}"#, pen(stroke)),
        None => format!(r#"fill="{fill}""#),
    }
}

fn pen(Stroke { colour, width, dash }: Stroke) -> String {
    let dash = dash.map(|dash| format!(r#" stroke-dasharray="{dash:.2}""#)).unwrap_or_default();
    format!(r#"stroke="{}" stroke-width="{width:.2}"{dash}"#, name(colour))
}

fn name(colour: Colour) -> String {
    let [_, red, green, blue] = colour.0.to_be_bytes();
    match colour.unfixed() {
        Colour::BLACK => "black".into(),
        Colour::GREY => "gray".into(),
        Colour::WHITE => "white".into(),
        _ if [red, green, blue].iter().all(|part| part % 0x11 == 0) => {
            format!("#{:x}{:x}{:x}", red / 0x11, green / 0x11, blue / 0x11)
        }
        Colour(all) => format!("#{all:06x}"),
    }
}
