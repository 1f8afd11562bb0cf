//! The API that draws.

use super::{Function, function};
use crate::compiler::Range;
use crate::machine::Fixed;
use crate::runtime::natives::{OrNil, native};

type Optional = Option<Fixed>;

const BYTE: Range = Range::whole(0.0, 255.0);

macro_rules! between_corners {
    ($shape:ident) => {
        native!(|machine, x0: Fixed, y0: Fixed, x1: Fixed, y1: Fixed, colour: Optional| machine
            .$shape(x0, y0, x1, y1, colour))
    };
}

macro_rules! circle {
    ($shape:ident) => {
        native!(|machine, x: Fixed, y: Fixed, radius: Optional, colour: Optional| machine
            .$shape(x, y, radius, colour))
    };
}

macro_rules! rounded {
    ($shape:ident) => {
        native!(|machine, x: Fixed, y: Fixed, w: Fixed, h: Fixed, r: Fixed, colour: Optional| {
            machine.$shape(x, y, w, h, r, colour)
        })
    };
}

pub(super) const DRAWING: &[Function] = &[
    function("cls([colour])", "Clears the screen, to black by default, and resets the clip and the cursor.", "cls(1)")
        .native(native!(|machine, colour: Optional| machine.cls(colour))),
    function("pset(x, y, [colour])", "Draws a pixel. Here and in every shape, a colour also becomes the pen's.", "pset(64,64,8)")
        .native(native!(|machine, x: Fixed, y: Fixed, colour: Optional| machine.pset(x, y, colour)))
        .chunk_local(),
    function("pget(x, y) -> colour", "The colour of a pixel on the screen, or 0 outside it.", "pset(3,4,9)\nassert(pget(3,4)==9)")
        .native(native!(|machine, x: Fixed, y: Fixed| -> Fixed { machine.pget(x, y) }))
        .giving(BYTE)
        .chunk_local(),
    function("line([x0, y0], [x1, y1], [colour])", "Draws a line. With one point it goes on from the last line's end, and with none it forgets that end.", "line(0,0,40,20,7)\nline(40,60)")
        .native(native!(|machine, a: Optional, b: Optional, c: Optional, d: Optional, e: Optional| machine.line(a, b, c, d, e)))
        .chunk_local(),
    function("rect(x0, y0, x1, y1, [colour])", "Draws the outline of a rectangle with these two corners.", "rect(10,10,50,30,12)")
        .native(between_corners!(rect))
        .chunk_local(),
    function("rectfill(x0, y0, x1, y1, [colour])", "Fills a rectangle with these two corners.", "rectfill(10,10,50,30,12)")
        .native(between_corners!(rectfill))
        .chunk_local(),
    function("rrect(x, y, w, h, radius, [colour])", "Draws the outline of a rectangle with rounded corners.", "rrect(10,10,40,20,3,7)")
        .native(rounded!(rrect)),
    function("rrectfill(x, y, w, h, radius, [colour])", "Fills a rectangle with rounded corners.", "rrectfill(10,10,40,20,3,1)")
        .native(rounded!(rrectfill)),
    function("circ(x, y, [radius], [colour])", "Draws the outline of a circle, of radius 4 by default.", "circ(64,64,20,10)")
        .native(circle!(circ))
        .chunk_local(),
    function("circfill(x, y, [radius], [colour])", "Fills a circle, of radius 4 by default.", "circfill(64,64,20,10)")
        .native(circle!(circfill))
        .chunk_local(),
    function("oval(x0, y0, x1, y1, [colour])", "Draws the outline of the ellipse that fits this rectangle.", "oval(20,40,100,80,14)")
        .native(between_corners!(oval))
        .chunk_local(),
    function("ovalfill(x0, y0, x1, y1, [colour])", "Fills the ellipse that fits this rectangle.", "ovalfill(20,40,100,80,14)")
        .native(between_corners!(ovalfill))
        .chunk_local(),
    function("print(text, [x, y], [colour]) -> right, bottom", "Prints at a position or at the cursor, obeying P8SCII control codes. `?text` on a line of its own is short for it.", "print(\"hello\",10,10,7)\nassert(print(\"wide?\",0,-20)==20)")
        .forms_up_to(4),
];

pub(super) const SPRITES: &[Function] = &[
    function("spr(n, x, y, [w, h], [flip_x], [flip_y])", "Draws sprite `n`, or a block `w` by `h` sprites in size that starts there. Colour 0 is clear unless `palt` says otherwise.", "spr(1,60,60)\nspr(16,20,20,2,2,true)")
        .native(native!(|machine, n: Fixed, x: Fixed, y: Fixed, w: Optional, h: Optional, flip_x: bool, flip_y: bool| machine.spr(n, x, y, w, h, flip_x, flip_y)))
        .chunk_local(),
    function("sspr(sx, sy, sw, sh, x, y, [w, h], [flip_x], [flip_y])", "Stretches a rectangle of the sprite sheet, in pixels, onto the screen.", "sspr(8,0,8,8,48,48,32,32)")
        .native(native!(|machine, sx: Fixed, sy: Fixed, sw: Fixed, sh: Fixed, x: Fixed, y: Fixed, w: Optional, h: Optional, flip_x: bool, flip_y: bool| machine.sspr([sx, sy, sw, sh], x, y, w, h, flip_x, flip_y)))
        .chunk_local(),
    function("sget(x, y) -> colour", "The colour of a pixel of the sprite sheet.", "assert(sget(200,0)==0)")
        .native(native!(|machine, x: Fixed, y: Fixed| -> Fixed { machine.sget(x, y) }))
        .giving(BYTE)
        .chunk_local(),
    function("sset(x, y, [colour])", "Sets a pixel of the sprite sheet.", "sset(8,0,11)\nassert(sget(8,0)==11)")
        .native(native!(|machine, x: Fixed, y: Fixed, colour: Optional| machine.sset(x, y, colour)))
        .chunk_local(),
    function("fget(n, [flag]) -> value", "Whether sprite `n` has a flag, from 0 to 7; or all eight as bits.", "fset(2,5)\nassert(fget(2,0) and fget(2)==5)").single()
        .forms_up_to(2)
        .chunk_local(),
    function("fset(n, [flag], value)", "Turns one of sprite `n`'s flags on or off, or sets all eight from bits.", "fset(1,3,true)\nassert(fget(1)==8)")
        .forms_up_to(3)
        .chunk_local(),
    function("map([tile_x, tile_y], [x, y], [w, h], [flags])", "Draws `w` by `h` tiles of the map, or all of it. With `flags`, only tiles that have them. Tile 0 is empty.", "map(0,0,0,0,16,16)")
        .native(native!(|machine, tile_x: Fixed, tile_y: Fixed, x: Fixed, y: Fixed, w: OrNil, h: OrNil, flags: Fixed| machine.map(tile_x, tile_y, x, y, w.0, h.0, flags))),
    function("mget(x, y) -> n", "The sprite at a place on the map, or 0 outside it.", "assert(mget(-1,0)==0)")
        .native(native!(|machine, x: Fixed, y: Fixed| -> Fixed { machine.mget(x, y) }))
        .giving(BYTE)
        .chunk_local(),
    function("mset(x, y, n)", "Puts a sprite on the map.", "mset(3,2,17)\nassert(mget(3,2)==17)")
        .native(native!(|machine, x: Fixed, y: Fixed, tile: Fixed| machine.mset(x, y, tile)))
        .chunk_local(),
    function("tline(x0, y0, x1, y1, map_x, map_y, [step_x, step_y], [flags])", "Draws a line textured from the map, moving 1/8 of a tile for each pixel by default. `tline(16)` makes the unit a pixel.", "tline(0,64,127,64,0,0,1/16,0)")
        .native(native!(|machine, x0: Fixed, y0: Optional, x1: Fixed, y1: Fixed, map_x: Fixed, map_y: Fixed, step_x: Optional, step_y: Optional, flags: Fixed| match y0 {
            Some(y0) => machine.tline([x0, y0, x1, y1], map_x, map_y, step_x, step_y, flags),
            None => machine.tline_precision(x0),
        }))
        .chunk_local(),
];

pub(super) const STATE: &[Function] = &[
    function("color([colour]) -> previous", "Sets the pen, which is used where no colour is given. The default is 6.", "color(8)\ncircfill(64,64,5)")
        .native(native!(|machine, colour: Optional| -> Fixed { machine.color(colour) }))
        .chunk_local(),
    function("cursor([x, y], [colour]) -> x, y, colour", "Moves the place where `print` goes on, and gives the previous one.", "cursor(10,20,7)\nprint(\"one\")\nprint(\"two\")")
        .native(native!(|machine, x: Fixed, y: Fixed, colour: Optional| -> [Fixed; 3] { machine.cursor(x, y, colour) })),
    function("camera([x, y]) -> x, y", "Sets the offset that is subtracted from every position, and gives the previous one.", "camera(100,0)\nmap()\ncamera()")
        .native(native!(|machine, x: Fixed, y: Fixed| -> [Fixed; 2] { machine.camera(x, y) })),
    function("clip([x, y, w, h], [within_previous]) -> x, y, w, h", "Confines drawing to a rectangle of the screen, or frees it again.", "clip(0,0,64,128)\ncircfill(64,64,30,9)\nclip()")
        .native(native!(|machine, x: Fixed, y: Fixed, w: Fixed, h: Optional, within: bool| -> [Fixed; 4] { machine.clip(h.map(|h| [x, y, w, h]), within) }))
        .chunk_local(),
    function("pal([from, to], [palette]) -> previous", "Swaps a colour as it is drawn (palette 0), as it is shown (1, where 128 to 143 are extra colours) or in patterns (2). Takes a table of swaps too. `pal()` resets everything.", "pal(8,12)\nspr(1,0,0)\npal()\npal({[0]=129},1)")
        .forms_up_to(3)
        .chunk_local(),
    function("palt([colour], [is_clear]) -> previous", "Makes a colour clear or solid in sprites. One argument sets all 16 from bits, and none leaves only 0 clear.", "palt(0,false)\npalt(14,true)")
        .forms_up_to(2)
        .chunk_local(),
    function("fillp([pattern]) -> previous", "Sets the 4x4 pattern for shapes. Set bits take the colour's high four bits, or are holes if the pattern ends in .8 hex.", "fillp(0x5a5a)\nrectfill(0,0,63,63,0x1c)\nfillp()")
        .native(native!(|machine, pattern: Fixed| -> Fixed { machine.fillp(pattern) }))
        .chunk_local(),
    function("reset()", "Puts the palettes, camera, clip, pattern and the other registers back to their defaults.", "camera(5,5)\nreset()\nassert(camera()==0)"),
];
