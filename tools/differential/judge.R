# What a batch of cases needs. Each printout is written after a line that names it.

frame <- function(columns, names, rows) {
  structure(setNames(columns, names), class = "data.frame",
            row.names = if (is.null(rows)) .set_row_names(length(columns[[1]])) else rows)
}

# Moves every number by up to three units in its last place.
nudge <- function(d) {
  move <- function(x) if (is.double(x)) x * (1 + sample(-3:3, length(x), TRUE) * 2^-53) else x
  d[] <- if (is.data.frame(d)) lapply(d, move) else move(d)
  d
}

run_case <- function(id, data, nudges, setup, printouts) {
  for (trial in 0:nudges) {
    given <- if (trial == 0) identity else nudge
    scope <- list2env(list(d = given(data), given = given))
    ready <- tryCatch({ suppressWarnings(eval(setup, scope)); TRUE }, error = function(e) FALSE)
    for (at in seq_along(printouts)) {
      cat("\036", id, " ", at - 1, "\n", sep = "")
      before <- options(printouts[[at]][-1])
      if (ready) tryCatch(suppressWarnings(eval(printouts[[at]][[1]], scope)), error = function(e) cat("ERROR"))
      else cat("ERROR")
      options(before)
    }
  }
}

set.seed(1)
