"""FactoMineR's PCA: divisor n, weights, supplementary elements, and axes whose vectors sum above zero."""
