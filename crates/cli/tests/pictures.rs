//! `loyd render` and `loyd book`.

use std::fs;

use tempfile::TempDir;

const TILES: &str = "0 1 3/4 2 5/7 8 6";

/// An empty folder to run in.
struct Folder(TempDir);

struct Run {
    code: i32,
    printed: String,
    messages: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, arguments: &[&str], input: &str) -> Run {
        let cache = tempfile::tempdir().unwrap();
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_loyd"));
        command.current_dir(&self.0).env("LOYD_CACHE_DIR", cache.path()).args(arguments).write_stdin(input);
        let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), printed: text(output.stdout), messages: text(output.stderr) }
    }

    /// Runs a command that must succeed, and returns the file that its last argument names.
    fn make(&self, arguments: &[&str], input: &str) -> String {
        let run = self.run(arguments, input);
        assert_eq!(run.code, 0, "{}", run.messages);
        String::from_utf8_lossy(&fs::read(self.0.path().join(arguments[arguments.len() - 1])).unwrap()).into()
    }

    /// Runs a command that must end with `code`, say `words` and write nothing.
    fn refuses(&self, arguments: &[&str], input: &str, code: i32, words: &str) {
        let run = self.run(arguments, input);
        assert!(run.code == code && run.messages.contains(words), "exit {}: {}", run.code, run.messages);
        assert_eq!(fs::read_dir(&self.0).unwrap().count(), 0);
    }
}

#[test]
fn the_ending_picks_the_format() {
    let folder = Folder::new();
    for (file, mark) in [("a.svg", "<svg"), ("a.PNG", "\u{fffd}PNG"), ("a.gif", "GIF89a"), ("a.pdf", "%PDF-")] {
        for puzzle in ["schoenbrunn", TILES] {
            assert!(folder.make(&["render", puzzle, "--solution", "-o", file], "").starts_with(mark), "{file}");
        }
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

#[test]
fn json_names_the_file_and_its_size() {
    let folder = Folder::new();
    let result: serde_json::Value =
        serde_json::from_str(&folder.run(&["render", TILES, "--json", "-o", "a.png"], "").printed).unwrap();
    let bytes = fs::metadata(folder.0.path().join("a.png")).unwrap().len();
    assert_eq!(result, serde_json::json!({"file": "a.png", "bytes": bytes}));
}

#[test]
fn a_range_keeps_the_numbers_of_the_whole_solution() {
    let file = Folder::new().make(&["render", TILES, "--solution", "--range", "2-3", "-o", "a.svg"], "");
    assert!(
        ["Moves 2 to 3 of 4, proved shortest", "Move 2: 2 up", "Move 3: 5 left"].iter().all(|text| file.contains(text))
    );
    assert!(!file.contains("Move 1:") && !file.contains("Move 4:"));
}

#[test]
fn a_long_solution_is_refused_with_the_flag_that_shortens_it() {
    let (folder, corridor) = (Folder::new(), format!("kind: jump\n{}0", "1 ".repeat(501)));
    folder.refuses(&["render", "-", "--solution", "-o", "a.gif"], &corridor, 2, "--range 1-500");
    folder.make(&["render", "-", "--solution", "--range", "1-500", "-o", "a.svg"], &corridor);
}

#[test]
fn nothing_is_written_without_an_answer_or_a_place_for_it() {
    let folder = Folder::new();
    folder.refuses(&["render", "fourteen-fifteen", "--solution", "-o", "a.svg"], "", 1, "Unsolvable");
    folder.refuses(&["render", TILES, "--solution", "--range", "5-9", "-o", "a.svg"], "", 2, "has 4 moves");
    folder.refuses(&["render", TILES, "-o", "a.jpg"], "", 2, ".svg, .png, .gif or .pdf");
    folder.refuses(&["render", TILES, "-o", "missing/a.svg"], "", 2, "no folder missing");
    folder.refuses(&["book", TILES, "-o", "a.svg"], "", 2, ".pdf");
    folder.refuses(&["book", "--batch", "-", "-o", "a.pdf"], "\n", 2, "error");
    folder.refuses(&["book", "--batch", "-", "-o", "a.pdf"], &format!("{TILES}\n\n1 2 3/4 5 5/7 8 0"), 2, "line 3");
}

#[test]
fn a_stand_in_for_a_label_is_announced() {
    let run = Folder::new().run(&["render", "BAAC/BAAC/DEEF/DGHF/I..鼠", "-o", "a.png"], "");
    assert!(run.code == 0 && run.messages.contains("鼠 is drawn as J"), "{}", run.messages);
}

#[test]
fn generated_puzzles_make_a_book() {
    let folder = Folder::new();
    let batch = folder.run(&["generate", "rook", "--size", "4x4", "--count", "5", "--seed", "1", "--json"], "").printed;
    let book = folder.make(&["book", "--batch", "-", "--per-page", "2", "--paper", "letter", "-o", "b.pdf"], &batch);
    // A title page, the contents, the rules, three of puzzles, and one or two of answers.
    assert!((7..=8).contains(&book.matches("/MediaBox [0 0 612 792]").count()));
}

#[test]
fn an_unsolvable_puzzle_goes_in_a_book_with_a_warning() {
    let run = Folder::new().run(&["book", TILES, "fourteen-fifteen", "-o", "b.pdf"], "");
    assert!(run.code == 0 && run.messages.contains("puzzle 2: It cannot be solved"), "{}", run.messages);
}

#[test]
fn given_moves_are_drawn_as_a_solution_is() {
    let folder = Folder::new();
    let picture = folder.make(&["render", TILES, "--moves", "1 2", "--notation", "numbers", "-o", "a.svg"], "");
    assert!(picture.contains("2 moves, not ending on the goal") && picture.contains("<animate"));
    let run = folder.run(&["render", TILES, "--moves", "RU", "-o", "b.svg"], "");
    assert!(run.code == 2 && run.messages.contains("move 2"), "{}", run.messages);
}

#[test]
fn a_book_for_a_printer_has_its_size_an_even_page_count_and_its_author() {
    let arguments = ["book", TILES, "--paper", "6x9in", "--gutter", "6mm", "--wording", "-", "-o", "b.pdf"];
    let book = Folder::new().make(&arguments, "author: Sam Loyd\n");
    assert_eq!((book.matches("/MediaBox [0 0 432 648]").count(), book.contains("/Author (Sam Loyd)")), (6, true));
    assert_eq!(Folder::new().run(&["book", TILES, "--paper", "a6", "--gutter", "3in", "-o", "b.pdf"], "").code, 2);
}
