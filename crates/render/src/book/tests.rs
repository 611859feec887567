//! What the pages of a book say, read from their drawings.

use loyd::{Budget, Puzzle, SolveOptions};

use super::{Book, Entry};
use crate::drawing::{Drawing, Item};

fn entries(texts: &[&str]) -> Vec<Entry> {
    let entry = |text: &&str| {
        let puzzle: Puzzle = loyd::catalogue::get(text).unwrap_or_else(|| text.parse().unwrap());
        let outcome = puzzle.solve(&SolveOptions::new(), &Budget::new()).unwrap();
        let entry = Entry::new(&puzzle.scene()).unwrap().instructions(puzzle.instructions());
        entry.solved(&puzzle, &outcome).unwrap().grade(loyd::Grade::Easy)
    };
    texts.iter().map(entry).collect()
}

fn words(items: &[Item]) -> Vec<String> {
    let own = |item: &Item| match item {
        Item::Text(text) => vec![text.content.clone()],
        Item::Group(group) => words(&group.items),
        Item::Shape(_) => Vec::new(),
    };
    items.iter().flat_map(own).collect()
}

fn pages(book: &Book, entries: &[Entry]) -> Vec<Drawing> {
    book.with_pages(entries, &Budget::new(), |pages| Ok(pages.collect())).unwrap()
}

const MIXED: [&str; 7] = [
    "rush-hour-51",
    "schoenbrunn-sum",
    "rush-hour-60",
    "drink-me",
    "century-and-a-half",
    "klondike",
    "goal: snail\n1 2 3/0 8 4/7 6 5",
];

#[test]
fn each_kind_has_its_rules_once_on_the_page_that_the_contents_give() {
    let texts: Vec<_> = pages(&Book::new(), &entries(&MIXED)).iter().map(|page| words(&page.items)).collect();
    for title in ["Traffic jams", "Sum mazes", "Alice mazes", "Sliding blocks", "Answers"] {
        let page: usize = texts[1].iter().skip_while(|text| *text != title).nth(1).unwrap().parse().unwrap();
        assert_eq!(texts[page - 1][0], title);
    }
    assert_eq!(texts.concat().iter().filter(|text| text.starts_with("Cars and lorries")).count(), 1);
    assert!(["Target: 51 moves", "Target: 60 moves"].iter().all(|target| texts[3].iter().any(|text| text == target)));
}

#[test]
fn a_translation_leaves_no_english() {
    let line = |line: &str| {
        format!("{}: ж{}\n", line.split(':').next().unwrap(), if line.contains("{}") { " {}" } else { "" })
    };
    let wording: String = crate::Wording::default().to_string().lines().map(line).collect();
    let mut entries = entries(&MIXED);
    entries.iter_mut().for_each(|entry| entry.scene.title = None);
    for page in pages(&Book::new().wording(wording.parse().unwrap()), &entries) {
        let has_word =
            |text: &&String| text.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| word.len() > 1);
        assert_eq!(words(&page.items).iter().find(has_word), None);
    }
}

#[test]
fn nothing_is_printed_in_the_gutter_or_off_the_page() {
    let entries = entries(&MIXED);
    for paper in ["a4", "6x9in", "a6", "9x6in"] {
        let book = Book::new().paper(paper.parse().unwrap()).gutter("0.5in".parse().unwrap()).per_page(6);
        for (page, number) in pages(&book, &entries).iter().zip(1..) {
            let (left, right) = if number % 2 == 1 { (48.0, 12.0) } else { (12.0, 48.0) };
            let fits = |ink: crate::drawing::Rect| {
                ink.min.x >= left && ink.max.x <= page.width - right && ink.max.y <= page.height - 12.0
            };
            assert!(page.items.iter().map(Item::bounds).all(fits), "page {number} on {paper}");
        }
    }
}
