//! The colours. The hues follow Okabe and Ito's set for colour-blind readers, and things that must be told apart
//! also differ in lightness or shape, so that they survive a black and white printer.

use crate::drawing::Colour;

pub(crate) const PAPER: Colour = Colour::WHITE;
pub(crate) const INK: Colour = Colour(0x1d_2733);
pub(crate) const MUTED: Colour = Colour(0x5d_6875);
/// For numbers that a route passes by.
pub(crate) const FADED: Colour = Colour(0x8d_96a1);
pub(crate) const RULE: Colour = Colour(0xd5_d9df);

pub(crate) const WALL: Colour = Colour(0x39_4454);
pub(crate) const TRAY: Colour = Colour(0xfa_f8f3);
pub(crate) const ACCENT: Colour = Colour(0xc9_4714);
pub(crate) const ACCENT_TINT: Colour = Colour(0xfb_e1d3);
pub(crate) const GOAL: Colour = Colour(0x00_6b50);
pub(crate) const GOAL_TINT: Colour = Colour(0xcd_eadd);
pub(crate) const ROUTE: Colour = Colour(0x0a_5ca8);
pub(crate) const ROUTE_TINT: Colour = Colour(0xcf_e5f8);
/// Behind the arrows of a cell on a route.
pub(crate) const VISITED: Colour = Colour(0xe8_ebef);

/// The colours of one piece.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub fill: Colour,
    pub edge: Colour,
    pub label: Colour,
}

const fn light(fill: u32, edge: u32) -> Look {
    Look { fill: Colour(fill), edge: Colour(edge), label: INK }
}

/// The only piece with a goal is the only dark one.
pub(crate) const GOAL_PIECE: Look = Look { fill: ACCENT, edge: Colour(0x8a_2e09), label: PAPER };
pub(crate) const GROUPS: [Look; 5] = [
    light(0x9d_cdf0, 0x3f_82b5),
    light(0xf6_cd6f, 0xb0_8016),
    light(0xa3_d9c2, 0x3c_9070),
    light(0xe0_bfdc, 0x9c_6396),
    light(0xc3_c8ee, 0x66_6fb8),
];
/// For a piece that a goal of many pieces leaves out.
pub(crate) const BYSTANDER: Look = light(0xe2_e5e9, 0x8d_96a1);
pub(crate) const TILE_AWAY: Look = light(0xf9_dc96, 0xb0_8016);
pub(crate) const TILE_HOME: Look = Look { fill: Colour(0x1f_6fb2), edge: Colour(0x12_4a7b), label: PAPER };

/// Red, yellow and blue arrows.
pub(crate) const ARROWS: [Look; 3] = [
    Look { fill: Colour(0xb8_2a14), edge: Colour(0x6e_1708), label: PAPER },
    light(0xfd_e47f, 0x6b_5200),
    light(0xb5_daf5, 0x12_4a7b),
];
/// The same where a route passes by.
pub(crate) const FADED_ARROWS: [Look; 3] = [
    Look { fill: Colour(0xe0_a79d), edge: Colour(0xcf_9086), label: MUTED },
    Look { fill: Colour(0xfe_f6d5), edge: Colour(0xc9_bc8a), label: MUTED },
    Look { fill: Colour(0xe9_f4fc), edge: Colour(0xa3_bbd0), label: MUTED },
];

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio of WCAG 2, which depends on lightness alone.
    fn contrast(one: Colour, other: Colour) -> f32 {
        let luminance = |colour: Colour| {
            let [red, green, blue] =
                colour.channels().map(|value| ((f32::from(value) / 255.0 + 0.055) / 1.055).powf(2.4));
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        (luminance(one) / luminance(other)).max(luminance(other) / luminance(one))
    }

    #[test]
    fn text_and_meanings_survive_without_colour() {
        let labels = GROUPS.into_iter().chain(ARROWS).chain([GOAL_PIECE, BYSTANDER, TILE_AWAY, TILE_HOME]);
        let others = [(ACCENT, PAPER), (GOAL, PAPER), (ROUTE, PAPER), (MUTED, PAPER), (ROUTE_TINT, INK)];
        for (behind, text) in labels.map(|look| (look.fill, look.label)).chain(others) {
            assert!(contrast(behind, text) >= 4.5, "{text} on {behind}");
        }
        assert!(GROUPS.iter().all(|look| contrast(look.fill, GOAL_PIECE.fill) >= 2.5));
        assert!(contrast(TILE_HOME.fill, TILE_AWAY.fill) >= 3.0);
        assert!(ARROWS[1..].iter().all(|look| contrast(look.fill, ARROWS[0].fill) >= 4.0));
    }
}
