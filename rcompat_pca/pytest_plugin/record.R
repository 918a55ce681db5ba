# Runs a test's code as R's console would. The folder holds code.R and data.rds, and gets the results.
local({
  file_in_folder <- function(name) file.path(commandArgs(trailingOnly = TRUE)[1], name)
  for (locale in c("C.UTF-8", "en_US.UTF-8")) {
    if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", locale))
  }
  options(digits = 7, width = 80, scipen = 0, OutDec = ".", device = function(...) grDevices::pdf(NULL))
  list2env(readRDS(file_in_folder("data.rds")), globalenv())

  printed <- file(file_in_folder("text.txt"), "wb")
  sink(printed)
  fit <- NULL
  for (expression in parse(file_in_folder("code.R"), encoding = "UTF-8", keep.source = FALSE)) {
    result <- withVisible(eval(expression, globalenv()))
    if (result$visible) print(result$value)
    if (inherits(result$value, c("princomp", "prcomp", "summary.princomp", "summary.prcomp", "PCA"))) {
      fit <- result$value
    }
  }
  sink()
  close(printed)

  if (!is.null(fit)) saveRDS(fit, file_in_folder("fit.rds"))
  packages <- intersect(loadedNamespaces(), c("FactoMineR", names(utils::sessionInfo()$otherPkgs)))
  versions <- c(R = format(getRversion()), LAPACK = La_version(), vapply(sort(packages), getNamespaceVersion, ""))
  writeLines(paste(names(versions), versions), file_in_folder("versions.txt"))
})
