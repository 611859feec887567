//! The files of the page, embedded in the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! embedded {
    ($($path:literal,)+) => {
        &[$(($path, include_str!(concat!("../page/", $path)))),+]
    };
}

const FILES: &[(&str, &str)] = embedded! {
    "css/base.css",
    "css/board.css",
    "css/controls.css",
    "css/views.css",
    "icon.svg",
    "index.html",
    "js/api.js",
    "js/board/board.js",
    "js/board/geometry.js",
    "js/board/ground.js",
    "js/board/mosaic.js",
    "js/board/pieces.js",
    "js/connection.js",
    "js/dom.js",
    "js/edit/draft.js",
    "js/edit/form.js",
    "js/edit/history.js",
    "js/edit/pen.js",
    "js/edit/presets.js",
    "js/edit/resize.js",
    "js/edit/tools.js",
    "js/edit/verdict.js",
    "js/edit/view.js",
    "js/gallery.js",
    "js/game.js",
    "js/hash.js",
    "js/history.js",
    "js/icons.js",
    "js/learn/runner.js",
    "js/learn/view.js",
    "js/link.js",
    "js/main.js",
    "js/map/atlas.js",
    "js/map/chart.js",
    "js/map/view.js",
    "js/map/viewport.js",
    "js/notices.js",
    "js/play/attempts.js",
    "js/play/coach.js",
    "js/play/drag.js",
    "js/play/hands.js",
    "js/play/score.js",
    "js/play/sharing.js",
    "js/play/solver.js",
    "js/play/timeline.js",
    "js/play/view.js",
    "js/session.js",
    "js/storage/migrate.js",
    "js/storage/records.js",
    "js/storage/saved.js",
    "js/storage/tab.js",
    "js/task.js",
    "js/transport.js",
    "js/words.js",
};

/// One fixed route for each file, so that no part of a request is ever used as a path.
pub(crate) fn router() -> Router {
    FILES.iter().fold(Router::new(), |router, &(path, text)| {
        let url = if path == "index.html" { "/".into() } else { format!("/{path}") };
        router.route(&url, get(move || std::future::ready(([(header::CONTENT_TYPE, media_type(path))], text))))
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::FILES;

    fn files_under(path: &Path) -> Vec<PathBuf> {
        match path.read_dir() {
            Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
            Err(_) => vec![path.into()],
        }
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("page");
        let is_served = |path: &PathBuf| !path.ends_with("tsconfig.json") && !path.ends_with("types.js");
        let on_disk: BTreeSet<_> = files_under(&page).into_iter().filter(is_served).collect();
        assert_eq!(on_disk, FILES.iter().map(|(path, _)| page.join(path)).collect());
    }
}
