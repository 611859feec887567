//! Picture files, read back with other crates' decoders.

use std::io::Cursor;

use loyd::scene::{Move, Scene};
use loyd::{Budget, Cancel, Cell, ErrorCode, Limit, Puzzle, catalogue};
use loyd_render::{Book, Entry, Format, Paper, Picture};

const TILES: &str = "0 1 3/4 2 5/7 8 6";
const KLOTSKI: &str = "BAAC/BAAC/DEEF/DGHF/I..J";

fn played(text: &str, moves: &str) -> (Scene, Vec<Move>) {
    let mut puzzle = catalogue::get(text).unwrap_or_else(|| text.parse().unwrap());
    (puzzle.scene(), puzzle.play(moves).unwrap())
}

fn svg(picture: Picture<'_>) -> String {
    String::from_utf8(picture.encode(Format::Svg).unwrap()).unwrap()
}

/// What each `tag` element holds.
fn contents(svg: &str, tag: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(tag));
    elements.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

#[derive(Clone)]
struct Image {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    fn from_png(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// What a viewer shows at each frame.
    fn from_gif(file: &[u8]) -> Vec<Self> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(file).unwrap();
        let width = usize::from(decoder.width());
        let mut screen = Self { width, pixels: vec![[0; 3]; width * usize::from(decoder.height())] };
        let mut shown = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let [left, top, columns] = [frame.left, frame.top, frame.width].map(usize::from);
            for (index, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
                if alpha > 0 {
                    screen.pixels[(top + index / columns) * width + left + index % columns] = [red, green, blue];
                }
            }
            shown.push(screen.clone());
        }
        shown
    }

    /// How many pixels are clearly not the same.
    fn differences(&self, other: &Self) -> usize {
        assert_eq!((self.width, self.pixels.len()), (other.width, other.pixels.len()));
        let differ =
            |(one, other): &(&[u8; 3], &[u8; 3])| (0..3).any(|channel| one[channel].abs_diff(other[channel]) > 60);
        self.pixels.iter().zip(&other.pixels).filter(differ).count()
    }
}

fn page_count(pdf: &[u8]) -> usize {
    pdf.windows(9).filter(|window| window == b"/MediaBox").count()
}

#[test]
fn the_catalogue_is_drawn_in_every_format() {
    for entry in catalogue::ENTRIES {
        let scene = entry.puzzle().scene();
        let picture = Picture::new(&scene).cell_size(16);
        assert_eq!(contents(&svg(picture.clone()), "title"), [scene.title.clone().unwrap()]);
        let png = Image::from_png(&picture.encode(Format::Png).unwrap());
        let gif = Image::from_gif(&picture.encode(Format::Gif).unwrap());
        assert_eq!((gif.len(), gif[0].differences(&png)), (1, 0), "{}", entry.name);
        assert_eq!(page_count(&picture.encode(Format::Pdf).unwrap()), 1);
    }
}

/// The frames hold only what changed, so a missed change would leave a trace in the last.
#[test]
fn an_animation_ends_on_a_picture_of_the_last_position() {
    for (text, moves) in [(TILES, "RDLURDRDUD"), (KLOTSKI, "G:D H:L J:L F:D E:R H:U")] {
        let (scene, moves_played) = played(text, moves);
        let frames =
            Image::from_gif(&Picture::new(&scene).moves(&moves_played).cell_size(40).encode(Format::Gif).unwrap());
        let end = text.parse::<Puzzle>().unwrap().after(moves).unwrap().scene();
        let caption = format!("Move {}: {}", moves_played.len(), moves_played.last().unwrap().words);
        let still = Image::from_png(&Picture::new(&end).caption(caption).cell_size(40).encode(Format::Png).unwrap());
        assert!(frames.len() > 3 * moves_played.len());
        assert!(frames[0].differences(&still) > 1000);
        // A still picture alone draws the goal's outline over the pieces.
        let outline = if text == KLOTSKI { 700 } else { 0 };
        assert!(frames.last().unwrap().differences(&still) <= outline, "{text}");
    }
}

/// The time to encode a frame, or to show it, goes with its area.
#[test]
fn the_frames_of_a_large_board_hold_only_what_changed() {
    let maze = format!("kind: jump\nstart: r60c50\ngoal: r1c1\n{}", format!("{}\n", "1".repeat(60)).repeat(60));
    let (scene, moves) = played(&maze, &"e ".repeat(10));
    let file = Picture::new(&scene).moves(&moves).cell_size(24).encode(Format::Gif).unwrap();
    let mut decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    let next = || Some(decoder.read_next_frame().unwrap()?).map(|frame| (frame.buffer.len(), frame.delay));
    let (areas, delays): (Vec<_>, Vec<_>) = std::iter::from_fn(next).unzip();
    assert!(areas.len() > 80 && areas[1..].iter().sum::<usize>() < areas[0] / 4, "{areas:?}");
    assert_eq!((delays.iter().min(), delays.iter().sum::<u16>()), (Some(&2), 100 + 10 * 80 + 250));
}

#[test]
fn svg_slides_each_moved_piece_to_its_last_place() {
    let (scene, moves) = played(KLOTSKI, "G:D J:L");
    let file = svg(Picture::new(&scene).moves(&moves));
    let document = roxmltree::Document::parse(&file).unwrap();
    let slides = document.descendants().filter(|node| node.has_tag_name("animateTransform"));
    let ends = slides.map(|slide| {
        let list = |name| slide.attribute(name).unwrap().split(';').collect::<Vec<_>>();
        let (times, values) = (list("keyTimes"), list("values"));
        assert_eq!((times.len(), list("keySplines").len() + 1), (values.len(), values.len()));
        assert!(times.is_sorted() && times[0] == "0" && times[times.len() - 1] == "1");
        values[values.len() - 1]
    });
    assert_eq!(ends.collect::<Vec<_>>(), ["0 40", "-40 0"]);
}

#[test]
fn every_jump_of_a_route_has_its_number() {
    for moves in ["e w ".repeat(3), "e w ".repeat(30)] {
        let (scene, moves) = played("kind: jump\n2 9 2\n9 9 9\n9 9 0", &moves);
        let texts = contents(&svg(Picture::new(&scene).moves(&moves).first_number(101)), "text");
        assert!((101..101 + moves.len()).all(|number| texts.contains(&number.to_string())));
    }
}

#[test]
fn markup_in_a_name_or_label_stays_text() {
    let (mut scene, _) = played(KLOTSKI, "");
    scene.title = Some("a & <script>\"b\"\u{1}\u{ffff}".into());
    scene.pieces[0].label = "<".into();
    let file = svg(Picture::new(&scene).caption("]]></svg>"));
    assert_eq!(contents(&file, "title"), ["a & <script>\"b\""]);
    assert!(contents(&file, "script").is_empty());
    assert!(["<", "]]></svg>"].iter().all(|text| contents(&file, "text").contains(&text.to_string())));
}

#[test]
fn a_label_that_the_font_lacks_is_drawn_as_an_unused_letter() {
    let png = |text, moves| {
        let (scene, moves) = played(text, moves);
        Picture::new(&scene).moves(&moves).encode(Format::Png).unwrap()
    };
    assert_eq!(png("BAAC/BAAC/DEEF/DGHF/I..鼠", "鼠:L"), png(KLOTSKI, "J:L"));
    assert_ne!(png("BAAC/BAAC/DEEF/DGHF/I..曹", "曹:L"), png(KLOTSKI, "J:L"));
}

#[test]
fn a_crop_shows_only_its_cells_and_names_them() {
    let (scene, _) = played(TILES, "");
    let mut texts = contents(&svg(Picture::new(&scene).crop(Cell::new(2, 2), Cell::new(1, 2))), "text");
    texts.sort();
    assert_eq!(texts, ["5", "6", "c3", "r2", "r3"]);
    let outside = Picture::new(&scene).crop(Cell::new(0, 0), Cell::new(3, 0)).encode(Format::Svg);
    assert_eq!(outside.unwrap_err().code(), ErrorCode::BadCell);
}

#[test]
fn each_refusal_names_the_flag_that_helps() {
    let refusal = |picture: Picture<'_>, format| {
        let error = picture.encode(format).unwrap_err();
        assert_eq!(error.code(), ErrorCode::TooLarge);
        error.help().unwrap().to_owned()
    };
    let (scene, moves) = played(TILES, &"RL".repeat(Picture::MOST_MOVES / 2 + 1));
    assert!(refusal(Picture::new(&scene).moves(&moves), Format::Gif).contains("`range: 1-500`"));
    assert!(refusal(Picture::new(&scene).cell_size(5000), Format::Png).contains("`cell_size`"));
    let (maze, _) = played(&format!("kind: jump\n{}", format!("{}\n", "1".repeat(201)).repeat(201)), "");
    assert!(refusal(Picture::new(&maze), Format::Svg).contains("`crop: r1c1-"));
    assert!(Picture::new(&maze).crop(Cell::new(9, 9), Cell::new(19, 19)).encode(Format::Png).is_ok());
    assert_eq!(Entry::new(&maze).unwrap_err().code(), ErrorCode::TooLarge);
}

#[test]
fn moves_of_another_position_are_refused() {
    let ((scene, _), (_, moves)) = (played(TILES, ""), played(KLOTSKI, "J:L"));
    assert_eq!(Picture::new(&scene).moves(&moves).encode(Format::Png).unwrap_err().code(), ErrorCode::IllegalMove);
}

#[test]
fn cancelled_drawing_stops() {
    let ((scene, moves), cancel) = (played(TILES, "RD"), Cancel::default());
    cancel.cancel();
    let (budget, cancelled) = (Budget::new().with_cancel(cancel), Some(Limit::Cancelled));
    for &format in Format::ALL {
        assert_eq!(Picture::new(&scene).moves(&moves).budget(&budget).encode(format).unwrap_err().limit(), cancelled);
    }
    assert_eq!(Book::new().budget(&budget).encode(&[Entry::new(&scene).unwrap()]).unwrap_err().limit(), cancelled);
}

#[test]
fn a_book_fills_its_pages_and_gives_a_large_board_its_own() {
    let entry = |text| Entry::new(&played(text, "").0).unwrap();
    let pages = |book: Book, entries: &[Entry]| page_count(&book.encode(entries).unwrap());
    let (small, other_pages) = (vec![entry(TILES); 12], 3);
    assert_eq!(pages(Book::new(), &small), 3 + other_pages);
    assert_eq!(pages(Book::new().per_page(6).paper(Paper::Letter), &small), 2 + other_pages);
    assert_eq!(pages(Book::new(), &[entry(TILES), entry("klondike"), entry(TILES)]), 3 + other_pages);
    assert_eq!(Book::new().encode(&[]).unwrap_err().code(), ErrorCode::Empty);
}
