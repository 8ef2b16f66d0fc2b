//! Exact odds for any dice expression, and for Call of Cthulhu.
