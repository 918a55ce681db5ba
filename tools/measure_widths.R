# Measures how R prints each code point in a label, and writes rcompat_pca/rprint/widths.txt.
# Run from the project's root, in a UTF-8 locale: Rscript tools/measure_widths.R
codes <- c(1:0xD7FF, 0xE000:0x10FFFF)
characters <- intToUtf8(codes, multiple = TRUE)
widths <- rep(-1L, 0x110000)
printable <- encodeString(characters) == characters | characters == "\\"
widths[codes[printable] + 1] <- nchar(characters[printable], "width")
starts <- which(c(TRUE, diff(widths) != 0))
writeLines(c(
  "# The first code point of each run, and its display width in R; -1 where R escapes it.",
  paste("# Written by tools/measure_widths.R under", R.version.string),
  sprintf("%X %d", starts - 1L, widths[starts])
), "rcompat_pca/rprint/widths.txt")
