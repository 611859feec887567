"""Makes LoydSans.ttf: the European letters of Inter Medium, and some Chinese characters of Noto Sans CJK Bold.

Usage: build.py Inter-Medium.otf NotoSansCJK-Bold.ttc   (needs `pip install fonttools`)
"""

import sys
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

EM = 1000
SIMPLIFIED_CHINESE_FACE = 2
EUROPEAN = [(0x20, 0x7E), (0xA0, 0xAC), (0xAE, 0x17F), (0x218, 0x21B), (0x300, 0x30C), (0x386, 0x3CE), (0x400, 0x45F),
            (0x490, 0x491)]
SYMBOLS = "–—‘’‚“”„•…−€←↑→↓★☆♥●○■□▲△◆◇"
# The pieces of Huarong Dao, Hakoiri Musume, xiangqi and shogi, numerals, and the names of well-known layouts.
CHINESE = (
    "曹操关關羽张張飞飛赵趙云雲马馬超黄黃忠卒兵华華容道刘劉备備"
    "娘父母祖兄弟姉妹番頭手代丁稚箱入り王玉金銀角桂香歩"
    "将將帅帥士仕象相车車炮一二三四五六七八九十百甲乙丙大小上下左右中前后"
    "横橫竖刀立指挥若定拥营齐头并进分路雨声淅沥布桃花园军顺风围而不歼捷足先登插翅难"
    "守口如瓶之双挡当层设防阻要瓮鳖峰回转过水泄通四面楚歌近在咫尺走投无数字迷宫题第"
)
COPYRIGHT = "Copyright 2020 The Inter Project Authors. Copyright 2014-2021 Adobe."


def outlines(font, code_points):
    """Yields (code point, TrueType glyph, advance) for those that `font` has."""
    names, glyphs, scale = font.getBestCmap(), font.getGlyphSet(), EM / font["head"].unitsPerEm
    for code_point in filter(names.__contains__, code_points):
        glyph, pen = glyphs[names[code_point]], TTGlyphPen(None)
        glyph.draw(TransformPen(Cu2QuPen(pen, 1.5, reverse_direction=True), (scale, 0, 0, scale, 0, 0)))
        yield code_point, pen.glyph(), round(glyph.width * scale)


def main(inter, noto):
    european = [code for first, last in EUROPEAN for code in range(first, last + 1)] + list(map(ord, SYMBOLS))
    found = [*outlines(TTFont(inter), european),
             *outlines(TTFont(noto, fontNumber=SIMPLIFIED_CHINESE_FACE), sorted(set(map(ord, CHINESE))))]
    glyphs = {".notdef": TTGlyphPen(None).glyph()} | {f"uni{code:04X}": glyph for code, glyph, _ in found}
    advances = {".notdef": 0} | {f"uni{code:04X}": advance for code, _, advance in found}
    builder = FontBuilder(EM, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({code: f"uni{code:04X}" for code, _, _ in found})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (advances[name], getattr(glyphs[name], "xMin", 0)) for name in glyphs})
    builder.setupHorizontalHeader(ascent=969, descent=-241)
    builder.setupNameTable({"familyName": "Loyd Sans", "styleName": "Regular", "psName": "LoydSans",
                            "copyright": COPYRIGHT, "licenseDescription": "SIL Open Font License, Version 1.1"})
    builder.setupOS2(fsType=0, sCapHeight=727, usWinAscent=969, usWinDescent=241)
    builder.setupPost(keepGlyphNames=False)
    builder.save(Path(__file__).with_name("LoydSans.ttf"))


if __name__ == "__main__":
    main(*sys.argv[1:])
