//! The pieces of HTML output. maud escapes every piece of text that it is given.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::text::Panel;

/// A whole page under a heading. It loads nothing from the network.
pub fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main { h1 { (title) } (body) } }
        }
    };
    page.into_string()
}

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
                            @else { span style="background:#f4f4f4" { (board.name_of(tile)) } }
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
