# Writes the R files of fixtures/formats. Run from the project's root: Rscript tools/make_r_tables.R
out <- function(name) file.path("fixtures/formats", name)

saveRDS(USArrests, out("usarrests.rds"))
saveRDS(as.matrix(USArrests), out("usarrests-matrix.rds"), compress = "xz")
saveRDS(USArrests, out("usarrests-ascii.rds"), ascii = TRUE, compress = FALSE, version = 2)
saveRDS(tibble::as_tibble(USArrests, rownames = "State"), out("usarrests-tibble.rds"), compress = "bzip2")
threshold <- 0.1
arrests <- USArrests
save(threshold, arrests, file = out("usarrests.RData"))
save(arrests, iris, file = out("two-tables.RData"))
saveRDS(iris[c(3, 60, 61, 150), ], out("iris-rows.rds"))
saveRDS(prcomp(USArrests), out("fit.rds"))

kinds <- data.frame(
  size = c(1.5, NA, 3), count = c(1L, 5L, NA), flag = c(TRUE, FALSE, TRUE), maybe = c(TRUE, NA, FALSE),
  grade = factor(c("low", NA, "high"), c("low", "high")), word = c("café", NA, "北京"),
  day = as.Date(c("2024-02-29", NA, "1969-12-31"))
)
kinds$pair <- cbind(a = c(4, 2, 7), b = c(9, 6, 8))
saveRDS(kinds, out("kinds.rds"))
saveRDS(data.frame(x = c(5, 3, 9, 4), y = c("1.5", "2.5", "3,5x", "4")), out("typo.rds"))

writeLines(paste("tools/make_r_tables.R,", R.version.string), out("r-version.txt"))
