//! The pieces of HTML output. maud escapes every piece of text that it is given.

use maud::{Markup, html};

use super::text::Panel;

/// Boards side by side. The styles are inline, so that the fragment can go into any page.
pub fn figure(panels: impl IntoIterator<Item = Panel>) -> Markup {
    html! {
        div style="display:flex;flex-wrap:wrap;gap:12px" {
            @for Panel { caption, board, marked } in panels {
                div {
                    div style="font-size:.85em" { (caption) }
                    div role="img" aria-label=(board.to_string()) style={
                        "display:inline-grid;gap:2px;padding:2px;background:#555;border-radius:4px;color:#111;"
                        "text-align:center;line-height:1.9em;grid-template-columns:repeat("
                        (board.size().cols()) ",1.9em)"
                    } {
                        @for &tile in board.tiles() {
                            @if tile == 0 { span {} }
                            @else if tile == marked { b style="background:#f0e442" { (tile) } }
                            @else { span style="background:#f4f4f4" { (tile) } }
                        }
                    }
                }
            }
        }
    }
}

/// The first row is the header. A table too wide for the page scrolls by itself.
pub fn table(rows: &[Vec<String>]) -> Markup {
    html! {
        .scroll { table {
            thead { tr { @for name in &rows[0] { th scope="col" { (name) } } } }
            tbody { @for row in &rows[1..] { tr { @for cell in row { td { (cell) } } } } }
        } }
    }
}
