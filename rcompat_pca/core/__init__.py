"""The numeric core: blocks -> Moments -> Decomposition -> scores."""
