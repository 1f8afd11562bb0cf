//! Shapes, sprites and the map, drawn through the draw state in RAM.
