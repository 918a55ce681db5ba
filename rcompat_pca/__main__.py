from rcompat_pca.cli import run

run()
