# Writes fixtures/plots: the coordinates that R draws. Run from the project's root, with FactoMineR and factoextra.
suppressMessages({
  library(FactoMineR)
  library(factoextra)
})
cairo_pdf(tempfile())
dir.create("fixtures/plots", showWarnings = FALSE)
stamp <- sprintf("# R %s, FactoMineR %s, factoextra %s", getRversion(), packageVersion("FactoMineR"), packageVersion("factoextra"))

keep <- function(name, table) {
  out <- file(file.path("fixtures/plots", paste0(name, ".csv")), "w", encoding = "UTF-8")
  writeLines(paste0(stamp, ": ", deparse1(substitute(table))), out)
  write.csv(table, out, row.names = FALSE)
  close(out)
}
read <- function(name, ...) read.csv(file.path("fixtures/data", name), check.names = FALSE, encoding = "UTF-8", ...)

# The corners of the ellipses that a ggplot draws, numbered by group.
outlines <- function(plot) {
  is_outline <- vapply(plot$layers, function(layer) inherits(layer$geom, c("GeomPolygon", "GeomPath")), NA)
  layers <- ggplot_build(plot)$data[is_outline]
  if (length(layers) > 1) layers <- Map(function(layer, at) transform(layer, group = at), layers, seq_along(layers))
  do.call(rbind, lapply(layers, `[`, c("group", "x", "y")))
}

# What biplot() hands to text(): first the rows, then the variables.
biplot_places <- function(...) {
  seen <- new.env()
  suppressMessages(trace("text", where = asNamespace("stats"), bquote(assign("all", c(.(seen)$all, list(x)), .(seen))), print = FALSE))
  on.exit(suppressMessages(untrace("text", where = asNamespace("stats"))))
  biplot(...)
  do.call(rbind, Map(function(xy, part) data.frame(part, x = xy[, 1], y = xy[, 2]), seen$all, c("points", "arrows")))
}

decathlon <- read("decathlon.csv", row.names = 1)
res <- PCA(decathlon, ind.sup = 40:41, quanti.sup = 11:12, quali.sup = 13, graph = FALSE)
flowers <- prcomp(iris[1:4], scale. = TRUE)
students <- princomp(read("students.csv"), cor = TRUE)
arrests <- prcomp(USArrests, scale. = TRUE)
shown <- c("name", "x", "y", "cos2", "contrib")

keep("scree", fviz_eig(res)$data)
keep("individuals", fviz_pca_ind(res, axes = c(1, 3))$data[shown])
keep("variables", fviz_pca_var(res, axes = c(1, 3))$data[shown])
keep("top-individuals", fviz_pca_ind(res, select.ind = list(cos2 = 6))$data["name"])
keep("top-variables", fviz_pca_var(res, select.var = list(contrib = 4))$data["name"])
keep("supplementary", data.frame(rbind(res$quali.sup$coord, res$ind.sup$coord, res$quanti.sup$cor)[, c(1, 3)]))
keep("contributions-var", fviz_contrib(res, "var", axes = 1:2)$data)
keep("contributions-ind", fviz_contrib(res, "ind", axes = 1:3)$data)
keep("concentration", outlines(fviz_pca_ind(flowers, habillage = iris$Species, addEllipses = TRUE)))
keep("concentration-68", outlines(fviz_pca_ind(flowers, habillage = iris$Species, addEllipses = TRUE, ellipse.level = 0.68)))
keep("confidence", outlines(fviz_pca_ind(flowers, habillage = iris$Species, addEllipses = TRUE, ellipse.type = "confidence")))
keep("categories", outlines(plotellipses(PCA(decathlon, quanti.sup = 11:12, quali.sup = 13, graph = FALSE))))
keep("biplot-princomp", biplot_places(students))
keep("biplot-half", biplot_places(arrests, choices = 2:3, scale = 0.5))
keep("biplot-pc", biplot_places(arrests, pc.biplot = TRUE))
keep("correlations", cor(decathlon[1:39, 1:10]))
keep("covariances", cov(USArrests))
keep("clustering", data.frame(name = names(decathlon)[hclust(as.dist(1 - cor(decathlon[1:39, 1:10])))$order]))
