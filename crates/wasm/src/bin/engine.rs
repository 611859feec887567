//! The module that every visit loads: the routes that the page asks for, but for pictures.

use loyd_api::Route;

const ROUTES: &[Route] = &loyd_wasm::routes([
    "assess",
    "catalogue",
    "generate",
    "hint",
    "locate",
    "map",
    "moves",
    "open",
    "playback",
    "reach",
    "read-draft",
    "review",
    "solve",
    "trace",
    "write-draft",
]);

fn main() {
    loyd_wasm::serve(ROUTES);
}
