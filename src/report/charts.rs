//! The report's charts, as SVG. The colours suit colour-blind readers.

use plotters::{coord::Shift, prelude::*};

use super::text::grouped;
use crate::{Quality, Stats, error::excerpt};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

/// Okabe and Ito's palette, less its yellow, which is faint on white.
const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(0, 0, 0),
];
const FONT: (&str, u32) = ("sans-serif", 17);
const WIDTH: u32 = 480;
const HEIGHT: u32 = 340;
const DISTANCE: &str = "distance to the goal (moves)";

fn svg(height: u32, draw: impl FnOnce(&Area) -> Drawn) -> String {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (WIDTH, height)).into_drawing_area();
    let drawn = area.fill(&WHITE).map_err(Into::into).and_then(|()| draw(&area));
    drawn.and_then(|()| Ok(area.present()?)).expect("drawing into a string cannot fail");
    drop(area);
    text
}

fn frame<'a, 'b>(area: &'a Area<'b>, left: u32) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(12).x_label_area_size(44).y_label_area_size(left);
    builder
}

/// Draws both axes. It is a macro because each chart's coordinates have their own type.
macro_rules! axes {
    ($chart:expr, $y_name:expr) => {
        $chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RGBColor(228, 228, 228))
            .label_style(FONT)
            .x_desc(DISTANCE)
            .y_desc($y_name)
            .x_label_formatter(&|x| format!("{x:.0}"))
            .y_label_formatter(&|&y| short(y))
            .x_labels(8)
            .y_labels(8)
            .draw()
    };
}

fn short(value: f64) -> String {
    if value >= 1e6 { format!("{}M", value / 1e6) } else { grouped(value.round() as u64) }
}

pub fn histogram(stats: &Stats) -> String {
    svg(HEIGHT, |area| {
        let most = stats.histogram.iter().copied().max().unwrap_or(1) as f64;
        let x = -0.5..f64::from(stats.last_level()) + 0.5;
        let mut chart = frame(area, 76).build_cartesian_2d(x, 0.0..(most * 1.05).max(7.0))?;
        axes!(chart, "boards")?;
        chart.draw_series((0u32..).zip(&stats.histogram).map(|(distance, &boards)| {
            let x = f64::from(distance);
            Rectangle::new([(x - 0.42, 0.0), (x + 0.42, boards as f64)], PALETTE[0].filled())
        }))?;
        Ok(())
    })
}

/// Estimate against distance. A cell's colour is its number of boards, on a log scale.
pub fn heat_map(quality: &Quality, diameter: u32) -> String {
    const KEY_HEIGHT: u32 = 40;
    let most = quality.spread.values().copied().max().unwrap_or(1).max(2);
    let shade = |share: f64| ViridisRGB::get_color(1.0 - share).filled();
    svg(HEIGHT + KEY_HEIGHT, |area| {
        let (plot, key) = area.split_vertically(HEIGHT);
        let highest = quality.spread.keys().map(|&(_, estimate)| estimate.into()).fold(diameter, u32::max);
        let (right, top) = (f64::from(diameter) + 0.5, f64::from(highest) + 0.5);
        let mut chart = frame(&plot, 52).build_cartesian_2d(-0.5..right, -0.5..top)?;
        axes!(chart, "estimate, rounded up")?;
        chart.draw_series(quality.spread.iter().map(|(&(distance, estimate), &boards)| {
            let (x, y) = (f64::from(distance), f64::from(estimate));
            Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], shade((boards as f64).log(most as f64)))
        }))?;
        chart.draw_series(LineSeries::new([(-0.5, -0.5), (right, right)], PALETTE[3].stroke_width(2)))?;

        for step in 0..20 {
            let x = 160 + 8 * step;
            key.draw(&Rectangle::new([(x, 8), (x + 8, 24)], shade(f64::from(step) / 19.0)))?;
        }
        key.draw(&Text::new("1 board", (98, 10), FONT))?;
        key.draw(&Text::new(format!("{} (log scale)", grouped(most)), (328, 10), FONT))?;
        Ok(())
    })
}

/// A line of [`expansions`].
pub struct Series {
    pub name: String,
    /// The mean number of nodes expanded at each distance.
    pub points: Vec<(u32, f64)>,
}

pub fn expansions(series: &[Series]) -> String {
    const KEY_ROW: u32 = 22;
    let points = |series: &Series| -> Vec<(f64, f64)> {
        let searched = series.points.iter().filter(|(distance, _)| *distance > 0);
        searched.map(|&(distance, expanded)| (distance.into(), expanded.max(1.0))).collect()
    };
    let key_columns = if series.iter().all(|series| series.name.len() <= 20) { 2 } else { 1 };
    svg(HEIGHT + KEY_ROW * series.len().div_ceil(key_columns) as u32, |area| {
        let (plot, key) = area.split_vertically(HEIGHT);
        let (right, most) = series
            .iter()
            .flat_map(points)
            .fold((7.0, 10.0), |(right, most), (x, y)| (x.max(right), y.max(most)));
        let mut chart =
            frame(&plot, 84).build_cartesian_2d(0.0..right + 0.5, (1.0..most * 1.3).log_scale())?;
        axes!(chart, "mean nodes expanded (log scale)")?;
        for (number, series) in series.iter().enumerate() {
            // Past the palette's end, colours repeat on thinner lines.
            let pen =
                PALETTE[number % PALETTE.len()].stroke_width(if number < PALETTE.len() { 3 } else { 1 });
            chart.draw_series(LineSeries::new(points(series), pen))?;
            let x = 70 + 200 * (number % key_columns) as i32;
            let y = KEY_ROW as i32 * (number / key_columns) as i32;
            key.draw(&PathElement::new([(x, y + 8), (x + 24, y + 8)], pen))?;
            key.draw(&Text::new(excerpt(&series.name), (x + 32, y + 2), FONT))?;
        }
        Ok(())
    })
}
